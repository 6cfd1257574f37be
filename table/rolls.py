"""Making a roll, and what can happen to it afterwards."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _

from rules import dice as formulas
from sheets import matching
from sheets.characters.party import Party
from sheets.dice import Dice
from sheets.inputs import Refusal, refusing
from sheets.models import Audience, Character, Event, Seat
from sheets.models.intents import SET
from sheets.prepared import prepared
from sheets.records import log_index
from sheets.records.journal import Pen
from sheets.terms import phrase
from table import offers, primer, sessions
from table.models import Ask, Roll, Target
from table.play import Attempt, Result, die, play_of

NOTES = ("note", "secret_note")  # The keys of typed words in a roll's answers. Its entry shows only the first.


def record(
    pen: Pen,
    character: Character | None,
    what: str,
    result: Result,
    audience: str = Audience.PUBLIC,
    *,
    reader_id: int | None = None,
    ask: Ask | None = None,
) -> Roll:
    plain = not (pen.has_changes or result.undoable or result.targets)
    if result.targets:
        result.data["names"] = [target.name for target in result.targets]
    event = pen.draft("roll", character, audience=audience, reader_id=reader_id, what=what, **result.data)
    roll = Roll(campaign=pen.campaign, event=event, outcome=result.outcome, answers=result.answers)
    roll.foe_id = result.opponent.pk if result.opponent else None
    roll.victim, roll.request = result.victim, ask.request if ask else None
    for target in result.targets:
        target.campaign, target.roll = pen.campaign, roll
    topics = roll.topics(()).union(*(target.topics(()) for target in result.targets))
    pen.touch(*topics - {event.topic}, *(ask.topics(()) if ask else ()))
    pen.touch(*primer.topics_of_a_roll(pen.seat, character))
    pen.append(event)
    roll.save(force_insert=True)
    Target.objects.bulk_create(result.targets)
    if result.undoable:  # As a new row does, it enters the journal as something that did not count before.
        event.changes.create(model=roll.kind_name(), row=roll.pk, field="voided", old=True, new=False, intent=[SET])
        Event.objects.filter(pk=event.pk).update(undoable=True)
    if ask:
        Ask.objects.filter(pk=ask.pk).update(roll=roll)
    pen.handed = event if plain else None
    return roll


@prepared
def _open_asks(character: int) -> QuerySet[Ask]:
    return Ask.objects.filter(character=character, request__closed=False)


def _pending_ask(character: Character, attempt: Attempt) -> Ask | None:
    """The sheet's own button answers a request too, so nobody rolls twice by mistake."""
    prefetch_related_objects(asks := _open_asks(character=character.pk), "request", "roll")
    for ask in asks:
        if ask.is_pending and ask.request.what == attempt.what and attempt.ask in (0, ask.pk):
            ask.character = character
            return ask
    if attempt.ask:
        raise Refusal(_("This request has already been answered or cancelled."))
    return None


def ensure_allowed(pen: Pen, dice: Dice) -> None:
    if dice.typed and not pen.campaign.real_dice:
        raise Refusal(phrase(_("The [gm] has switched off real dice in this campaign.")))


def roll_for(pen: Pen, character: Character, attempt: Attempt) -> Roll:
    ensure_allowed(pen, attempt.dice)
    play, sheet = play_of(pen.campaign.system), Party(pen.campaign).sheet(character)
    options = sheet.preset if attempt.options is None else attempt.options
    audience, reader_id = attempt.audience, None
    if ask := _pending_ask(character, attempt):
        options, reader_id = play.imposed(ask.request, options), character.seat_id
        if ask.request.audience != Audience.PUBLIC and audience != Audience.BLIND:
            audience = ask.request.audience
    audience = Audience.BLIND if play.hides(sheet, attempt.what) else audience
    sessions.arrive(pen, audience)  # First, as the roll may depend on how many are here.
    result = play.roll(pen, sheet, replace(attempt, options=options, audience=audience))
    if attempt.dice.typed:
        result.data["typed"] = True
    roll = record(pen, character, attempt.what, result, audience, reader_id=reader_id, ask=ask)
    play.settled(pen, roll, attempt.dice)
    attempt.dice.finish()
    return roll


def free_dice(formula: formulas.Formula, dice: Dice) -> dict[str, Any]:
    """Roll a formula, and give it as the data of an event."""
    dice.expect(formula.sides * formula.repeats)
    runs = [formula.roll(dice) for _run in range(formula.repeats)]
    fallen = [each for run in runs for each in run.dice]
    faces = [die(each.sides, each.face, dropped=each.dropped, negative=each.negative) for each in fallen]
    totals = [run.total for run in runs]
    data = {"formula": str(formula), "dice": faces, "total": sum(totals)}
    return data | ({"totals": totals, "runs": [len(run.dice) for run in runs]} if len(runs) > 1 else {})


def say(pen: Pen, character: Character | None, text: str, audience: str, to: Seat | None = None) -> Event:
    """A formula is rolled; anything else is a message."""
    audience, reader_id = (Audience.WHISPER, to.pk) if to else (audience, None)
    if to and character and character.hidden:  # The whisper must arrive, and the name must not.
        character = None
    sessions.arrive(pen, audience)
    if not formulas.looks_like_formula(text):
        audience = Audience.SECRET if audience == Audience.BLIND else audience  # The writer knows what it says.
        return pen.event("say", character, audience=audience, reader_id=reader_id, text=text, to=to and to.name)
    with refusing():
        formula = formulas.parse(text)
    data = {**free_dice(formula, Dice()), "name": formula.label, "to": to and to.name}
    if text != str(formula):
        data["written"] = text
    return record(pen, character, "free", Result(data), audience, reader_id=reader_id).event


def _follow_up(pen: Pen, kind: str, roll: Roll, *, logged: bool = False, **data: Any) -> None:
    pen.event(kind, roll.event.character, logged=logged, **roll.scope, **data)


def _ensure_asks(roll: Roll, question: str) -> None:
    if not roll.is_open or roll.outcome != question:
        raise Refusal(_("This question has already been answered."))


def _without_notes(answers: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in answers.items() if key not in NOTES}


def _noted(pen: Pen, roll: Roll, answers: dict[str, Any], note: str, secret: bool) -> dict[str, Any]:
    """Add typed words to the answers. A GM's replace the offer, and a player's join it."""
    if not note:
        return answers
    answers = _without_notes(answers) if pen.seat.is_gm else answers
    key = "secret_note" if secret and roll.event.is_public else "note"
    return {**answers, key: "; ".join(dict.fromkeys(filter(None, [answers.get(key), note])))}


def propose(pen: Pen, roll: Roll, question: str, note: str, secret: bool = False) -> None:
    """Show the player what a yes would mean, and leave the answer to them."""
    _ensure_asks(roll, question)
    if not note:
        raise Refusal(_("Type what it costs, and then offer it."))
    pen.store(roll, answers=_noted(pen, roll, roll.answers, note, secret))
    _follow_up(pen, "answer", roll)


def answer(pen: Pen, roll: Roll, question: str, yes: bool, note: str = "", secret: bool = False) -> None:
    _ensure_asks(roll, question)
    play, character = play_of(pen.campaign.system), roll.event.character
    outcome, answers = play.answer(roll, yes)
    answers = _noted(pen, roll, answers, note, secret) if yes else _without_notes(answers)
    if "note" in answers:
        log_index.add(roll.event, matching.key(answers["note"]))
    pen.store(roll, outcome=outcome, answers=answers)
    _follow_up(pen, "answer", roll)
    if words := answers.get("secret_note"):
        pen.event("say", character, audience=Audience.SECRET, reader_id=character and character.seat_id, text=words)
    play.settled(pen, roll, Dice())


def rescue(pen: Pen, roll: Roll) -> None:
    play = play_of(pen.campaign.system)
    if roll not in offers.still_open(pen.campaign):
        raise Refusal(_("This roll can no longer be turned into a success."))
    play.rescue(pen, roll)
    pen.set(roll, bought=True)
    # The points that it costs are on the sheet for all to see, but what they bought is as secret as the roll.
    _follow_up(pen, "rescue", roll, logged=True, what=roll.event.data["what"])


def defend(pen: Pen, roll: Roll) -> None:
    play = play_of(pen.campaign.system)
    if not play.defence_offer(roll, Party(pen.campaign).words):
        raise Refusal(_("No target of this roll is waiting to roll."))
    play.defend(pen, roll)
    _follow_up(pen, "defence", roll)


def apply(pen: Pen, roll: Roll, waived: Collection[str] = ()) -> None:
    play = play_of(pen.campaign.system)
    offer = play.consequence_offer(roll, Party(pen.campaign).words)
    aimed = [play.aimed_at(roll)] if roll.opponent_id else [each.opponent for each in roll.aimed_at]
    out = [each for each in aimed if each and each.is_out and not roll.applied]
    if out and (roll.opponent_id or not offer):  # Of several targets, those who stand still take theirs.
        gone = _("“%(name)s” has been removed, so there is nothing to apply this to.")
        raise Refusal((gone if out[0].deleted else _("“%(name)s” is already down.")) % {"name": out[0].name})
    if not offer and any(each.is_awaited for each in roll.aimed_at) and not roll.voided:
        raise Refusal(_("A save has yet to be rolled."))
    if not offer:
        raise Refusal(_("This has already been applied."))
    play.apply(pen, roll, waived=waived)


def reveal(pen: Pen, roll: Roll) -> None:
    if roll.event.is_public:
        return
    if roll.event.audience == Audience.WHISPER:
        raise Refusal(_("A whisper stays between the two people, so it cannot be revealed."))
    if roll.event.character and roll.event.character.hidden:
        raise Refusal(phrase(_("This [character] is for the [gm] alone, so its rolls cannot be revealed.")))
    roll.event.audience = Audience.PUBLIC
    roll.event.save(update_fields=["audience"])
    pen.store(roll, revealed=True)
    event = roll.event
    pen.event("reveal", event.character, what=event.data["what"], name=event.data.get("name"), of=event.seq)
