"""The names that are offered to someone who has typed `[[`."""

import re
from collections import Counter
from typing import NamedTuple

from sheets import asides
from sheets.matching import Query, name_key
from sheets.models import Character
from sheets.records.viewer import Viewer
from table.play import play_of
from table.world import pages

OFFERED = 6


class Offer(NamedTuple):
    name: str
    icon: str
    group: str = ""
    is_hidden: bool = False
    link: str = ""


def for_typed(viewer: Viewer, typed: str) -> list[Offer]:
    """List the best names among those that the viewer may see. With nothing typed, those of the newest pages."""
    query, rows = Query(typed), pages.seen(viewer).filter(Query(typed).filter()).order_by("-pk")
    found = []
    for name, kind, group, shared, aliases in rows.values_list("name", "kind", "group", "shared", "aliases"):
        names = [name, *(aliases.splitlines() if viewer.is_gm and query.words else ())]
        is_hidden = viewer.is_gm and not shared
        found += [Offer(each.strip(), pages.ICONS[kind], group, is_hidden) for each in names if query.matches(each)]
    characters = Character.seen_from(viewer.campaign, viewer.seat).order_by("pk").values_list("name", "hidden")
    others = [Offer(name, "user-round", is_hidden=hidden) for name, hidden in characters if query.matches(name)]
    if query.words:
        opponents = play_of(viewer.campaign.system).opponent.matching(viewer.campaign, viewer.seat, typed, "name")
        others += [Offer(name, "swords") for name in opponents.order_by("pk").values_list("name", flat=True)]
    namesakes = Counter(name_key(each.name) for each in found)
    found += [each for each in dict.fromkeys(others) if name_key(each.name) not in namesakes]
    found = [each for each in found if re.fullmatch(asides.NAME, each.name)]
    if query.words:  # Opponents come last, as a bestiary has many of one name.
        found.sort(key=lambda each: (each.icon == "swords", query.rank(each.name)))
    return [
        each._replace(link=_link(each, is_ambiguous=namesakes[name_key(each.name)] > 1)) for each in found[:OFFERED]
    ]


def _link(offer: Offer, *, is_ambiguous: bool) -> str:
    path = f"{offer.group.replace(' / ', '/')}/{offer.name}"
    return (
        path
        if is_ambiguous and offer.group and "/" not in offer.name and re.fullmatch(asides.NAME, path)
        else offer.name
    )
