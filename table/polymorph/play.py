"""A Polymorph character's rolls: the four actions, Danger, and those of Mazes."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules import polymorph
from sheets.characters.sheet import Odds
from sheets.dice import Dice
from sheets.inputs import Refusal
from sheets.polymorph import game_tables
from sheets.polymorph.sheet import Choice, PersonaSheet
from sheets.records.journal import Pen
from sheets.terms import phrase
from table.models import Request, Roll
from table.play import Attempt, Play, Result, Wording, die, unknown_roll
from table.polymorph import aiming, demo, fallen, recap, regions, wording
from table.polymorph.models import Hazard
from table.polymorph.prices import commands as prices


def _resolve(data: dict[str, Any], answers: dict[str, Any]) -> str:
    """By the Darkness and the settings of the roll's own moment."""
    faces = [each["face"] for each in data["dice"]]
    outcome = polymorph.resolve(
        data["dice"][0]["sides"], data["what"], faces, data["world"],
        vantage=data["vantage"], competent=answers.get("competence"), pays=answers.get("price"),
        top_face_first=data["top_face_first"],
    )  # fmt: skip
    return str(outcome)


def _moment(sheet: PersonaSheet) -> dict[str, Any]:
    settings = sheet.settings
    return {"darkness": settings.darkness, "players": settings.players, "world": str(settings.tier)}


def _action(sheet: PersonaSheet, attempt: Attempt, options: frozenset[str]) -> Result:
    if attempt.named and attempt.named not in sheet.competences:
        raise Refusal(_("“%(name)s” is no longer on this sheet.") % {"name": attempt.named[:60]})
    choice, sides = Choice.of(attempt.what, options | ({"competent"} if attempt.named else set())), sheet.stats.die
    data: dict[str, Any] = {
        **_moment(sheet),
        "dice": [die(sides, attempt.dice(sides)) for _each in range(polymorph.dice_count(choice.vantage))],
        "vantage": str(choice.vantage),
        "top_face_first": sheet.settings.top_face_first,
        "competence": attempt.named if choice.competent else None,
        "dangerous": True if "dangerous" in options and sheet.faces_danger else None,
        "criticals": True if sheet.pieces["criticals"] and choice.vantage != "none" else None,
    }
    numbed = "numb" in options and any(each["face"] == 1 for each in data["dice"])
    data["hindered"] = [*sheet.causes(attempt.what, options), *["numb"] * numbed] or None
    answers = {} if choice.competent is None else {"competence": choice.competent}
    return Result(data, _resolve({**data, "what": attempt.what}, answers), answers)


def _danger_test(persona: Any, dice: Dice) -> dict[str, Any]:
    face = dice(persona.die)
    holds = polymorph.withstands_danger(face, persona.danger)
    return {"dice": [die(persona.die, face)], "danger": persona.danger, "holds": holds}


def _effect(sheet: PersonaSheet, dice: Dice, options: frozenset[str]) -> Result:
    vantage, sides = Choice.of("effect", options).vantage, sheet.stats.die
    runs = [polymorph.effect_faces(sides, dice) for _each in range(polymorph.dice_count(vantage))]
    total = polymorph.effect([sum(run) for run in runs], vantage)
    kept = next(run for run in runs if sum(run) == total)
    shown = [die(sides, face, dropped=run is not kept) for run in runs for face in run]
    return Result({"dice": shown, "total": total, "vantage": str(vantage)})


def _deaths_door(sheet: PersonaSheet, dice: Dice, options: frozenset[str]) -> Result:
    vantage, sides = sheet.door_vantage(options), sheet.stats.die
    faces = [dice(sides) for _each in range(polymorph.dice_count(vantage))]
    kept = polymorph.deaths_door(faces, vantage)
    shown = [die(sides, face, dropped=place != faces.index(kept)) for place, face in enumerate(faces)]
    data = {**_moment(sheet), "dice": shown, "total": kept, "vantage": str(vantage)}
    return _on_table(sheet, "door", data | {"hindered": sheet.causes("door", options) or None})


def _on_table(sheet: PersonaSheet, key: str, data: dict[str, Any]) -> Result:
    table = game_tables.game_table(sheet.settings, key, sheet.words)
    data |= table.result(data["total"])
    if "dead" in data["effects"] and sheet.pieces["hearts"] and sheet.stats.hearts:
        data["standing"] = True  # It may be a stray tap, so this death waits for Apply.
    return Result(data, "failure" if "dead" in data["effects"] else "")


class Terms(forms.Form):
    advantage = forms.BooleanField(required=False)
    disadvantage = forms.BooleanField(required=False)
    dangerous = forms.BooleanField(required=False)


class PolymorphPlay(Play):
    askable = tuple(map(str, polymorph.Action))
    shared_steps = ("hearts", "stars", "star", "danger")
    health = ("hearts",)
    opponent = Hazard
    request_terms = Terms
    questions = ("competence", "price")

    titles, log_words = wording.TITLES, wording.LOG_WORDS
    tellers = {"spend": wording.spending}
    counter_events = ("spend",)
    spectacles = ("price_due",)
    milestones = scene_endings = ("rest",)

    regions, panels, additions = regions.REGIONS, regions.PANELS, regions.ADDITIONS
    rescue_topics = ("persona",)

    highlights = recap.PolymorphHighlights
    demo = (gettext_lazy("The Salt Barrow"), demo.play_out)

    def lesson(self, board: Any, done: Collection[str]) -> str:
        if any(roll.outcome == "price" for roll in board.questions):
            return "price"
        return "" if board.campaign.settings.darkness else "darkness"

    def options(self, request: Request) -> frozenset[str]:
        return frozenset(name for name in Terms.base_fields if getattr(request, name))

    def roll(self, pen: Pen, sheet: PersonaSheet, attempt: Attempt) -> Result:
        what, options = attempt.what, attempt.options or frozenset()
        if what in self.askable:
            return _action(sheet, attempt, options)
        if what == "danger" and sheet.faces_danger:
            test = _danger_test(sheet.stats, attempt.dice)
            return Result(test, "success" if test["holds"] else "failure")
        if what == "effect" and sheet.pieces[what]:
            return aiming.aimed(pen, _effect(sheet, attempt.dice, options), attempt.target)
        if what in game_tables.BROUGHT:
            fallen.touch(pen, sheet.character, attempt.audience, pen.seat.pk)
        if what == "door" and sheet.pieces[what]:
            return _deaths_door(sheet, attempt.dice, options)
        if what == "healing" and sheet.pieces[what]:
            face = attempt.dice(sheet.stats.die)
            return _on_table(sheet, what, {"dice": [die(sheet.stats.die, face)], "total": face})
        if what == "chaos" and sheet.pieces[what]:
            face = attempt.dice(sheet.stats.die)
            outcome = "success" if polymorph.chaos_succeeds(face) else "failure"
            return Result({"dice": [die(sheet.stats.die, face)]}, outcome)
        raise unknown_roll()

    def hides(self, sheet: PersonaSheet, what: str) -> bool:
        return what in game_tables.BROUGHT and game_tables.game_table(sheet.settings, what, sheet.words).is_hidden

    def own_die(self, sheet: PersonaSheet) -> int:
        return sheet.stats.die

    def odds(self, sheet: PersonaSheet, what: str) -> Odds:
        return sheet.actions[what].odds

    def tell(self, roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
        return wording.tell(roll, data, words)

    def answer(self, roll: Roll, yes: bool) -> tuple[str, dict[str, Any]]:
        answers = {**roll.answers, roll.outcome: yes}
        return _resolve(roll.event.data, answers), answers

    def rehearse(self, roll: Roll) -> None:
        super().rehearse(roll)
        if roll.event.data.get("dangerous") and roll.event.data["what"] not in self.askable:
            raise LookupError
        if "effects" in roll.event.data and roll.event.character is None:
            raise LookupError

    def may_rescue(self, roll: Roll, settings: Any) -> bool:
        return settings.campaign.pieces["star"] and roll.failed and roll.event.data["what"] in self.askable

    def rescue_offer(self, sheet: PersonaSheet) -> str:
        return phrase(_("Spend a [star] to succeed")) if sheet.stats.star else ""

    def rescue(self, pen: Pen, roll: Roll) -> None:
        assert roll.event.character
        persona = roll.event.character.stats
        if not persona.star:
            raise Refusal(_("There is nothing left to spend."))
        pen.do(persona, "spend", "star", 1)
        if roll.applied:  # No failure, so no Danger.
            pen.step(persona, "danger", -1)
            pen.set(roll, applied=False)

    def consequence_offer(self, roll: Roll, words: dict[str, Any]) -> str:
        if aiming.is_aimed(roll):
            return aiming.offer(roll, words)
        if roll.event.data.get("dangerous") and roll.failed and not roll.applied:
            return _("Apply: %(danger)s +1") % {"danger": words["danger"]}
        return fallen.offer(roll, words)

    def own_route(self, roll: Roll) -> str:
        return "take_result" if fallen.changes(roll) else ""

    def apply(self, pen: Pen, roll: Roll, dice: Dice | None = None, *, waived: Collection[str] = ()) -> None:
        """One more Danger, and the roll against it. Someone with real dice may make that roll afterwards."""
        if aiming.is_aimed(roll):
            return aiming.apply(pen, roll)
        character: Any = roll.event.character
        if fallen.changes(roll):
            fallen.take_result(pen, roll, character.stats)
            return
        pen.step(character.stats, "danger", 1)
        pen.set(roll, applied=True)
        if not roll.event.data.get("typed") or (dice and dice.typed and not dice.exhausted):
            pen.store(roll, answers={**roll.answers, "danger": _danger_test(character.stats, dice or Dice())})
        pen.event("step", character, logged=False)

    def void(self, pen: Pen, roll: Roll) -> None:
        prices.follow_void(pen, roll)
        fallen.follow(pen, roll)

    def settled(self, pen: Pen, roll: Roll, dice: Dice) -> None:
        prices.keep(pen, roll)
        endangers = roll.event.data.get("dangerous") and roll.failed and pen.campaign.pieces["danger"]
        dies = "dead" in fallen.changes(roll) and pen.campaign.pieces["hearts"] and "standing" not in roll.event.data
        # A hidden roll's Danger or death would give it away, so it waits for Apply.
        if roll.event.is_public and (endangers or dies):
            self.apply(pen, roll, dice)
