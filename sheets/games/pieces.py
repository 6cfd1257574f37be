"""What belongs to a piece that has been switched off."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.models import Campaign
from sheets.models.game import Piece


def switched_off(campaign: Campaign, *names: str) -> Piece | None:
    """The piece that covers any of these, if this campaign has turned it off."""
    for key, on in campaign.own_game.get("pieces", {}).items():
        piece = None if on else campaign.settings.base_game.pieces.get(key)
        if piece and not campaign.pieces[key] and set(names).intersection(piece.covers.split()):
            return piece
    return None


def refuse_what_is_off(campaign: Campaign, route: str, asked: Mapping[str, Any]) -> None:
    """For every command, from the parts of its address and its form. It is what a stale page gets."""
    kind, field, what, step = (str(asked.get(name, "")) for name in ("kind", "field", "what", "step"))
    if piece := switched_off(campaign, route, kind, f"{kind}.{field}", f"roll:{what}", f"step:{step.lstrip('+-')}"):
        raise Refusal(_("“%(piece)s” is switched off in this game, so nothing was done.") % {"piece": piece.name})
