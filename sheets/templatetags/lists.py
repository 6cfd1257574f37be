"""For the lists on a sheet."""

from django import template

from sheets.characters.sheet import SHORT_LIST, Group, Sheet

register = template.Library()


@register.filter
def groups(sheet: Sheet, kind: str) -> list[Group]:
    return sheet.groups(kind)


@register.filter
def is_long(groups: list[Group]) -> bool:
    return sum(len(group.rows) for group in groups) > SHORT_LIST
