"""The GM's changes to a game, one value at a time. None of them touches a sheet."""

from copy import deepcopy
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from sheets.games import plain
from sheets.inputs import Refusal
from sheets.models import PAGE
from sheets.models.game import in_language
from sheets.records.journal import Pen


def _put(pen: Pen, path: tuple[str, ...], value: Any) -> None:
    """None gives the usual value back."""
    own = place = deepcopy(pen.campaign.own_game)
    for key in path[:-1]:
        place = place.setdefault(key, {})
    place.pop(path[-1], None)
    if value is not None:
        place[path[-1]] = value
    pen.store(pen.campaign, own_game=plain.own_part(own))
    pen.touch(PAGE)
    pen.event("settings", logged=False)


def _over(old: Any, typed: str) -> Any:
    """A text that came in several languages keeps the others."""
    return {**old, (get_language() or "en")[:2]: typed} if typed and isinstance(old, dict) else typed or None


def name(pen: Pen, typed: str) -> None:
    _put(pen, ("name",), _over(pen.campaign.own_game.get("name"), typed))


def explain(pen: Pen, key: str, typed: str) -> None:
    old = pen.campaign.own_game.get("terms", {}).get(key, {}).get("about")
    _put(pen, ("terms", key, "about"), _over(old, typed))


def suggest(pen: Pen, key: str, typed: str) -> None:
    """One a line. Those that are left as they were keep their translations."""
    old = {in_language(each): each for each in pen.campaign.own_game.get("suggestions", {}).get(key, [])}
    lines = dict.fromkeys(filter(None, (" ".join(line.split()) for line in typed.splitlines())))
    if len(lines) > plain.MAX_SUGGESTIONS or any(len(line) > plain.MAX_LINE // 2 for line in lines):
        message = _("Too long. The most lines: %(lines)s. The longest line: %(length)s.")
        raise Refusal(message % {"lines": plain.MAX_SUGGESTIONS, "length": plain.MAX_LINE // 2})
    _put(pen, ("suggestions", key), [old.get(line, line) for line in lines] or None)


def switch(pen: Pen, key: str, on: bool) -> None:
    """Only a difference from the base game is kept, so another base brings its own pieces."""
    settings = pen.campaign.settings
    if field := settings.base_game.pieces[key].switch:
        pen.store(settings, **{field: on})
    _put(pen, ("pieces", key), None if on == (key in settings.base_game.on) else on)
