from django.utils.translation import gettext as _

from sheets.inputs import MAX_NAME, Refusal
from sheets.models import Audience
from sheets.records.journal import Pen
from sheets.terms import phrase
from table import rolls
from table.models import Roll
from table.polymorph.prices.models import Price


def keep(pen: Pen, roll: Roll) -> None:
    """Of a roll that has just had its verdict."""
    if roll.answers.get("price"):
        named = "; ".join(filter(None, map(roll.answers.get, rolls.NOTES)))
        line = " ".join(named.split())[:MAX_NAME]
        pen.add(Price(campaign=pen.campaign, name=line, entry=roll.event.seq), undoable=False)
        pen.event("add", logged=False, audience=Audience.BLIND)


def follow_void(pen: Pen, roll: Roll) -> None:
    """A price waits only while its roll counts."""
    if roll.answers.get("price"):
        pen.touch(f"{Price.topic()}:gm")


def call_in(pen: Pen, price: Price) -> None:
    """Tell the whole table of it, with the roll that it bought. A hidden roll is revealed first."""
    if price.called or price.deleted:
        raise Refusal(phrase(_("This [price] has already been called in or let go.")))
    roll = pen.campaign.rolls.filter(event__seq=price.entry, voided=False).first()
    if roll is None:
        raise Refusal(_("That roll has been voided since."))
    rolls.reveal(pen, roll)
    pen.set(price, called=True)
    bought = roll.event.data
    pen.event("price_due", roll.event.character, text=price.name, what=bought["what"], dice=bought["dice"])
