"""Putting an effect on someone, and the passing of time that takes it off."""

from collections import defaultdict
from typing import Any

from sheets.models import Campaign, Character
from sheets.records import rows
from sheets.records.journal import Pen
from table.models.effects import SPANS, CharacterEffect, Effect, OpponentEffect
from table.play import play_of


def kinds(system: str) -> list[type[Effect]]:
    return [each for each in rows.kinds().values() if issubclass(each, Effect) and each.only_in in ("", system)]


def bearer_kind(model: type[Effect]) -> Any:
    return model._meta.get_field(model.borne_by).related_model


def carried(campaign: Campaign) -> list[Effect]:
    """Those of hidden opponents too."""
    found: list[Effect] = []
    for model in kinds(campaign.system):
        found += rows.in_campaign(model, campaign).filter(deleted=False, **{f"{model.borne_by}__deleted": False})
    return found


def by_bearer(effects: list[Effect]) -> dict[tuple[str, int], list[Effect]]:
    groups = defaultdict(list)
    for effect in effects:
        groups[effect.borne_by, effect.bearer.pk].append(effect)
    return dict(groups)


def key_of(bearer: Any) -> tuple[str, int]:
    """In `by_bearer`, for a character, an opponent or a glimpse of one."""
    return (CharacterEffect if isinstance(bearer, Character) else OpponentEffect).borne_by, bearer.pk


def spans(system: str) -> dict[str, Any]:
    return {key: name for key, name in SPANS.items() if key != "rounds" or play_of(system).counts_rounds}


def _announce(pen: Pen, kind: str, effect: Effect, **data: Any) -> None:
    against = None if effect.sheet_of else effect.bearer.name
    pen.event(kind, effect.sheet_of, audience=effect.told_to("")[0], name=effect.name, bearer=against, **data)


def put_on(pen: Pen, bearer: Any, name: str, span: str, rounds: int) -> None:
    """One that is carried already starts afresh, so a second tap adds none."""
    effect = next((each for each in bearer.effects.filter(deleted=False) if each.name.lower() == name.lower()), None)
    rounds = rounds if span == "rounds" else 0
    if effect:
        pen.set(effect, span=span, rounds=rounds)
    else:
        model = bearer.effects.model
        effect = model(name=name, span=span, rounds=rounds, **{model.borne_by: bearer})
        if isinstance(effect, CharacterEffect):
            effect.campaign = pen.campaign
        rows.ensure_room(effect.siblings())
        pen.add(effect)
    if pen.has_changes:
        _announce(pen, "effect", effect, span=span, number=rounds or None)


def take_off(pen: Pen, effect: Effect) -> None:
    if not effect.deleted:
        pen.set(effect, deleted=True)
        _announce(pen, "effect_over", effect)


def _end(pen: Pen, effects: list[Effect]) -> list[str] | None:
    for effect in effects:
        pen.set(effect, deleted=True)
    return [f"{effect.name} ({effect.bearer.name})" for effect in effects if effect.is_shown] or None


def end(pen: Pen, span: str) -> list[str] | None:
    """Ends those of this span and the shorter ones. Returns what a public event may say of them, as its `over`."""
    over = list(SPANS)[: list(SPANS).index(span) + 1]
    return _end(pen, [effect for effect in carried(pen.campaign) if effect.span in over])


def pass_rounds(pen: Pen, rounds: int) -> list[str] | None:
    """Like `end`, for those that have no more rounds left."""
    counted = [effect for effect in carried(pen.campaign) if effect.span == "rounds"] if rounds else []
    for effect in counted:
        pen.set(effect, rounds=max(0, effect.rounds - rounds))
    return _end(pen, [effect for effect in counted if not effect.rounds])
