"""Making up an encounter, and bringing it into the fight."""

from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.models import Audience
from sheets.records import rows
from sheets.records.journal import Pen
from table import story
from table.models import Encounter, Opponent, Squad


def enlist(pen: Pen, encounter: Encounter, entry: Opponent) -> None:
    """One more of this entry."""
    squad = next((each for each in encounter.squads if each.opponent == entry), None)
    if squad is None:
        rows.add(pen, Squad.of(pen.campaign.system)(encounter=encounter, opponent=entry))
    elif squad.copies < (most := squad.bounds("copies")[1]):
        rows.step(pen, squad, "copies", 1)
    else:
        raise Refusal(_("An encounter holds no more of one entry than this: %(limit)s.") % {"limit": most})


def bring_in(pen: Pen, encounter: Encounter) -> list[str]:
    """As one event. Returns the names that were left out, as the bestiary no longer has them."""
    present = [squad for squad in encounter.squads if not squad.opponent.deleted]
    if not present:
        raise Refusal(_("This encounter has nobody from the bestiary. Add someone to it in the library."))
    for squad in present:
        story.line_up(pen, squad.opponent, squad.copies)

    pen.event("encounter", audience=Audience.BLIND, name=encounter.name)
    return [str(squad) for squad in encounter.squads if squad not in present]
