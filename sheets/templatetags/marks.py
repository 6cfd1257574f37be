from django import template

from sheets.models import Campaign
from sheets.records.marks import History

register = template.Library()


@register.simple_tag
def latest_mark(campaign: Campaign) -> str:
    return History(campaign).latest
