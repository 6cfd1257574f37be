from django import template

from sheets.marks import History
from sheets.models import Campaign

register = template.Library()


@register.simple_tag
def latest_mark(campaign: Campaign) -> str:
    return History(campaign).latest
