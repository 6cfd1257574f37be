"""What heroes do in their downtime: give to projects, and draw their income."""

from typing import Any

from django.utils.translation import gettext as _

from sheets.characters.party import Party
from sheets.godbound.models import Contribution, Project
from sheets.inputs import Refusal
from sheets.models import Audience, Character
from sheets.records.journal import Pen
from sheets.terms import phrase


def _stake(pen: Pen, giver: Character, project: Project) -> Project | Contribution:
    """The row that holds this hero's part. The owner's is the project itself."""
    if project.character_id == giver.pk:
        return project
    stake: Contribution | None = project.contributions.filter(character=giver).first()
    if stake is None:
        pen.add(stake := Contribution(campaign=pen.campaign, character=giver, project=project), undoable=False)
    return stake


def _tell(pen: Pen, giver: Character, project: Project, audience: str, **data: Any) -> None:
    """A hidden hero's project is told of to the GMs alone."""
    audience, reader = (Audience.BLIND, None) if project.character.hidden else (audience, giver.seat_id)
    pen.event("contribute", giver, audience=audience, reader_id=reader, name=project.name, target=project.cost, **data)


def contribute(pen: Pen, giver: Character, project: Project, what: str, amount: int, audience: str) -> None:
    """`what` is "influence" or "dominion"."""
    project.ensure_payable(giver, what, amount)
    stake = _stake(pen, giver, project)
    if getattr(stake, what) + amount > (most := stake.bounds(what)[1]):
        raise Refusal(phrase(_("One [character] can put only so much into a [project]: %(count)s."), count=most))
    paid = project.paid + amount
    pen.step(stake, what, amount)
    if what == "dominion":
        pen.do(giver.stats, "spend", "dominion", amount)
        pen.step(giver.stats, "dominion_spent", amount)
    _tell(pen, giver, project, audience, what=what, number=amount, total=paid)


def withdraw(pen: Pen, giver: Character, project: Project, amount: int, audience: str) -> None:
    """Only Influence comes back, and only to the hero who gave it."""
    stake = _stake(pen, giver, project)
    if amount > stake.influence:
        message = _("%(name)s: [influence] in this [project]: %(count)s. No more can be taken back.")
        raise Refusal(phrase(message, name=giver.name, count=stake.influence))
    paid = project.paid - amount
    pen.do(stake, "spend", "influence", amount)
    _tell(pen, giver, project, audience, what="influence", number=-amount, total=paid)


def new_month(pen: Pen, number: int, audience: str) -> None:
    """`number` is the month that the GM was offered, so that no month is paid twice."""
    settings = pen.campaign.settings
    if number != settings.month + 1:
        raise Refusal(_("The month has just changed, so nothing was paid. Check the log first."))
    pen.do(settings, "begin", "month", number)
    for character in Party(pen.campaign).members:
        pen.step(character.stats, "dominion", character.stats.income, show=True)
    pen.let_pass(pen.campaign.factions.exclude(actions=0).select_related("note"), "month")
    pen.event("month", audience=audience, number=number)
