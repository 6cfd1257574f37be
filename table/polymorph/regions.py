"""Polymorph's own regions, and what it adds to the shared ones."""

from typing import Any

from django.db.models import prefetch_related_objects

from table.live.loaders.party import effects
from table.live.loaders.prompts import prompts
from table.live.loaders.scene import opponents
from table.live.loaders.sheet import lists
from table.live.screens import topics_of
from table.live.sight import Sight
from table.polymorph import fallen
from table.polymorph.prices import waiting
from table.polymorph.prices.models import Price
from table.regions import Context, Region

PRICES = 12  # On the dashboard.


def darkness(sight: Sight) -> Context:
    sight.campaign.settings.load()
    return {}


def prices(sight: Sight) -> Context:
    """Load the latest that wait, and how many wait in all if those are not all."""
    if not sight.board.has(Price):
        return {"prices": []}
    found = waiting.seen_by(sight.viewer)
    latest = waiting.with_events(sight.viewer, sight.party, found[: PRICES + 1])
    return {"prices": latest[:PRICES], "all_prices": found.count() if len(latest) > PRICES else 0}


def competences(sight: Sight) -> Context:
    """List the class and the features of each character whose 1 this viewer is asked about."""
    asked = {
        roll.event.character_id for roll in (sight.load([prompts]) or {})["questions"] if roll.outcome == "competence"
    }
    characters = [each for pk in asked if (each := sight.party.find(pk))]
    prefetch_related_objects(characters, "features")
    sheets: list[Any] = [sight.party.sheet_of(each) for each in characters]
    return {"competences": {sheet.character.pk: sheet.competences for sheet in sheets}}


def rest(sight: Sight) -> Context:
    return {"rest_refills": any(each.refills == "rest" for each in sight.board.trackers)}


REGIONS = {
    "all": [Region("table/polymorph/_counters.html", "darkness treasure seat", [darkness])],
    "sheet": [
        Region("sheets/polymorph/_vitals.html", "persona:{c}", [lists()]),
        Region("sheets/polymorph/_numbers.html", "persona:{c} darkness seat", [lists()], lazy="numbers"),
        Region(
            "sheets/polymorph/_rolls.html",
            "persona:{c} affliction:{c} feature:{c} darkness seat opponents game-tables reveal " + fallen.TOPIC,
            [lists(), opponents, fallen.next_step],
        ),
    ],
}

PANELS = {"dashboard": [Region("table/polymorph/_prices.html", f"{topics_of(Price)} reveal character seat", [prices])]}

ADDITIONS = [
    Region("table/_party.html", "darkness game-tables deaths"),
    Region("table/_ask.html", "stats"),
    Region("table/_card.html", "affliction:* feature:*"),
    Region("table/_card_state.html", "persona:*"),
    Region("table/_time.html", "effects opponents:gm", [effects, rest]),
    Region("table/_prompts.html", "darkness affliction persona feature", [competences]),
]
