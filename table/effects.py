"""Putting an effect on someone, and the passing of time that takes it off."""

from collections import defaultdict
from collections.abc import Callable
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


def carried(campaign: Campaign, wanted: Callable[[type[Effect]], bool] = bool) -> list[Effect]:
    """List the effects of the `wanted` kinds, those of hidden opponents too."""
    found: list[Effect] = []
    for model in filter(wanted, kinds(campaign.system)):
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
    """One that is carried already starts afresh, so a second tap adds none. One name keeps one row, for undo."""
    model, rounds = bearer.effects.model, rounds if span == "rounds" else 0
    turn = pen.judge(pen.campaign.settings.turn_of(bearer) if rounds else [])
    known = model.everything.filter(**{model.borne_by: bearer}).order_by("deleted", "pk")
    if effect := next((each for each in known if each.name.lower() == name.lower()), None):
        rows.ensure_room(effect.siblings(), int(effect.deleted))
        pen.set(effect, name=name if effect.deleted else effect.name, deleted=False, span=span)
    else:
        effect = model(name=name, span=span, rounds=rounds - (turn < 0), **{model.borne_by: bearer})
        if isinstance(effect, CharacterEffect):
            effect.campaign = pen.campaign
        rows.ensure_room(effect.siblings())
        pen.add(effect)
    pen.do(effect, "last", "rounds", rounds, turn)
    if pen.has_changes:
        _announce(pen, "effect", effect, span=span, number=rounds or None)


def take_off(pen: Pen, effect: Effect) -> None:
    if not effect.deleted:
        pen.set(effect, deleted=True)
        _announce(pen, "effect_over", effect)


def let_pass(pen: Pen, moment: str, **data: Any) -> list[str] | None:
    """Count down or end every effect. Returns what a public event may say of those that end, as its `over`."""
    effects = carried(pen.campaign)
    pen.let_pass(effects, moment, **data)
    return [f"{each.name} ({each.bearer.name})" for each in effects if each.deleted and each.is_shown] or None
