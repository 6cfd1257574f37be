from django import template
from django.template import Context

from rules import polymorph
from sheets.polymorph.tables import BROUGHT, GameTable, game_table

register = template.Library()


@register.simple_tag(takes_context=True)
def game_tables(context: Context) -> list[GameTable]:
    viewer = context["viewer"]
    tables = (
        game_table(viewer.campaign.settings, key, context["words"]) for key in BROUGHT if viewer.campaign.pieces[key]
    )
    return [table for table in tables if viewer.is_gm or not table.is_hidden]


@register.simple_tag
def role_dice() -> tuple[int, ...]:
    return polymorph.DICE
