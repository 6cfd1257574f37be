"""What templates ask about effects."""

from typing import Any

from django import template

from table import effects
from table.live.board import Sight
from table.models.effects import Effect

register = template.Library()
register.filter("spans", effects.spans)


@register.filter
def effects_in(bearer: Any, sight: Sight) -> list[Effect]:
    return sight.effects.get(effects.key_of(bearer), [])


@register.filter
def spans_carried(sight: Sight) -> set[str]:
    return {effect.span for group in sight.effects.values() for effect in group}
