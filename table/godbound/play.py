"""A hero's rolls: checks, saves, attacks, damage and the Fray die."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules import godbound
from rules.dice import Formula
from sheets.characters.party import Party
from sheets.characters.sheet import Odds, hindrance
from sheets.dice import Dice
from sheets.godbound.commands import note_use, pay_for, take_essence
from sheets.godbound.models import Gift
from sheets.godbound.sheet import DIFFICULTIES, HeroSheet
from sheets.godbound.words import ATTRIBUTES, SAVES
from sheets.inputs import MAX_NAME, Refusal, Text, validate_one_kind
from sheets.models import Audience, Change, Character
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.terms import phrase
from table.godbound import defences, demo, dice, powers, recap, regions, targets, wording
from table.godbound.commands import in_a_fight
from table.godbound.downtime.overview import Overview
from table.godbound.downtime.wording import TELLERS
from table.godbound.models import Foe
from table.models import Note, Request, Roll
from table.play import Attempt, Offer, Play, Result, Wording, unknown_roll


def _difficulty(sheet: HeroSheet, attempt: Attempt, *, chips: bool = True) -> list[dict[str, Any]]:
    """The two penalties are alternatives, so the worse one stands. A condition counts as the first."""
    options = attempt.options or frozenset()
    if chosen := [key for key in DIFFICULTIES if chips and key in options]:
        return [{"value": DIFFICULTIES[chosen[-1]], "why": chosen[-1]}]
    cause = sheet.hindered.get(attempt.what) if hindrance(attempt.what) in options else None
    return [{"value": DIFFICULTIES["hard"], "name": cause[:MAX_NAME]}] if cause else []


def _check(sheet: HeroSheet, attempt: Attempt) -> Result:
    mods = _difficulty(sheet, attempt)
    if attempt.named:
        fact = next((fact for fact in sheet.facts if str(fact.pk) == attempt.named), None)
        if fact is None or fact.refused:
            raise Refusal(phrase(_("That [fact] gives no bonus: it has been refused or removed.")))
        mods.insert(0, {"value": godbound.FACT_BONUS, "name": fact.name})
    return Result(*dice.d20(attempt.dice, mods, sheet.attributes[attempt.what].target))


def _save(sheet: HeroSheet, attempt: Attempt) -> Result:
    save = sheet.saves[attempt.what]
    mods = [{"value": save.penalty, "why": "armour"}]
    # The sheet's chips are for checks; only the GM, or a condition, makes a save harder.
    mods += _difficulty(sheet, attempt, chips="asked" in (attempt.options or ()))
    return Result(*dice.d20(attempt.dice, mods, save.target))


def _target(pen: Pen, attempt: Attempt) -> Foe | None:
    return powers.chosen_foes(pen, [attempt.target])[0] if attempt.target else None


def _strike(pen: Pen, sheet: HeroSheet, attempt: Attempt) -> Result:
    attack = next((each for each in sheet.attacks if each.weapon.pk == attempt.weapon), None)
    if attack is None:
        raise unknown_roll()
    weapon, foe = attack.weapon, _target(pen, attempt)
    data: dict[str, Any] = {}
    outcome = ""
    if attempt.what == "attack" and not weapon.always_hits:
        mods = [
            {"value": sheet.stats.level, "why": "level"},
            {"value": attack.modifier, "why": weapon.attribute},
            {"value": attack.extra, "why": "bonus"},
        ]
        data, outcome = dice.d20(attempt.dice, mods, godbound.attack_target(foe.armour_class) if foe else None)
        data = dice.for_the_gm(data, "target")
    # With real dice, the d20 alone may be typed and the damage rolled afterwards.
    if not data or not attempt.dice.exhausted:
        damage = dice.damage(attempt.dice, weapon.dice, attack.damage_modifier, weapon.straight)
        if outcome != "failure":
            data["damage"] = damage
    if attempt.what == "attack" and attempt.audience == Audience.PUBLIC and in_a_fight(pen):
        pen.set(sheet.stats, acted=True)
    if attempt.audience == Audience.PUBLIC and not sheet.character.hidden:  # Anyone may come to see their order.
        note_use(pen, sheet, weapon)
    data |= {"name": weapon.name, "against": foe and foe.name, **dice.harm(weapon)}
    return Result(data, outcome, opponent=foe)


def _fray(pen: Pen, sheet: HeroSheet, attempt: Attempt) -> Result:
    hero, foe = sheet.stats, _target(pen, attempt)
    if foe and not godbound.fray_reaches(hero.level, foe.own_hit_dice):
        raise Refusal(phrase(_("The [fray] cannot harm “%(foe)s”: its hit dice exceed this [level]."), foe=foe.name))
    if sheet.settings.round and hero.frayed:
        raise Refusal(phrase(_("The [fray] has been used this round.")))
    if attempt.audience == Audience.PUBLIC and in_a_fight(pen):  # The mark would give a hidden roll away.
        pen.do(hero, "fray", "frayed")
    return Result({"damage": dice.damage(attempt.dice, hero.fray_dice), "against": foe and foe.name}, opponent=foe)


class Terms(forms.Form):
    difficulty = forms.TypedChoiceField(
        choices=[(each, each) for each in (0, *DIFFICULTIES.values())], coerce=int, required=False
    )
    damage_kind = Text(required=False, label=gettext_lazy("Kind of damage"), validators=[validate_one_kind])
    magic = forms.BooleanField(required=False)

    def clean_difficulty(self) -> int:
        return int(self.cleaned_data["difficulty"] or 0)


class GodboundPlay(Play):
    askable = (*ATTRIBUTES, *SAVES)
    harmful = tuple(SAVES)
    shared_steps = ("hp", "xp", "dominion")
    health = ("hp", "hit_dice_left", "spare_hp")
    reckoner = defences.GodboundReckoner
    opponent = Foe
    request_terms = Terms

    titles, log_words = wording.TITLES, wording.LOG_WORDS
    tellers = TELLERS
    milestones = ("round", "fight_over", "scene", "day", "month")
    spectacles = ("gift", "use", "miracle", "fury")
    scene_endings = ("fight_over", "scene", "day")
    wordy_events = ("gift", "use", "foe_power")
    counter_events = ("commit", "release", "release_several")

    regions, additions = regions.REGIONS, regions.ADDITIONS
    rescue_topics = ("hero", "commitment")
    counts_rounds = True

    highlights = recap.GodboundHighlights
    demo = (gettext_lazy("The Drowned Bells"), demo.play_out)

    def beside_a_page(self, viewer: Viewer, party: Party, page: Note) -> dict[str, Any]:
        if page.kind != "faction":
            return {"is_set_aside": bool(Overview(viewer, party).set_aside(pk=page.pk))}
        faction = Overview(viewer, party).numbers(note=page.pk).get(page.pk)
        return {"faction": faction, "party": party.load()} if faction else {}

    def lesson(self, board: Any, done: Collection[str]) -> str:
        if board.opponents:
            return "" if "round" in done or not board.fights else "rounds"
        return "scene" if board.campaign.pieces["essence"] and "scene" not in done else ""

    def options(self, request: Request) -> frozenset[str]:
        return frozenset(name for name, penalty in DIFFICULTIES.items() if penalty == request.difficulty)

    def imposed(self, request: Request, chosen: frozenset[str]) -> frozenset[str]:
        """The GM sets the difficulty."""
        return chosen.difference(DIFFICULTIES) | self.options(request) | {"asked"}

    def harm_due(self, request: Request, roll: Roll) -> int:
        return godbound.harm_after_save(request.harm, roll.succeeded, request.halves)

    def roll_harm(self, formula: str, straight: bool) -> dict[str, Any]:
        damage = dice.damage(Dice(), formula, straight=straight)
        return {"dice": damage["dice"], "total": damage["total"]}

    def roll(self, pen: Pen, sheet: HeroSheet, attempt: Attempt) -> Result:
        if attempt.what in ATTRIBUTES:
            return _check(sheet, attempt)
        if attempt.what in SAVES:
            return _save(sheet, attempt)
        if attempt.what in ("attack", "damage"):
            return _strike(pen, sheet, attempt)
        if attempt.what == "fray":
            return _fray(pen, sheet, attempt)
        raise unknown_roll()

    def damage_in_text(self, row: Any, formula: Formula, faces: list[int]) -> int | None:
        return dice.charted(row, formula, faces)

    def odds(self, sheet: HeroSheet, what: str) -> Odds:
        return sheet.saves[what].odds if what in SAVES else sheet.attributes[what].odds

    def tell(self, roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
        return wording.tell(roll, data, words)

    def may_rescue(self, roll: Roll, settings: Any) -> bool:
        failed_save = roll.event.data["what"] in SAVES and roll.failed and not roll.applied
        return failed_save and settings.campaign.pieces["essence"]

    def rescue_offer(self, sheet: HeroSheet) -> str:
        return phrase(_("Commit [essence] and succeed")) if sheet.free_essence else ""

    def rescue(self, pen: Pen, roll: Roll) -> None:
        assert roll.event.character
        take_essence(pen, roll.event.character, "", "save" if roll.event.is_public else "other", "day")

    def defence_offer(self, roll: Roll, words: dict[str, Any]) -> str:
        if not targets.awaited(roll):
            return ""
        return _("Roll their saves: %(save)s") % {"save": words.get(roll.event.data.get("save", ""), words["save"])}

    def defend(self, pen: Pen, roll: Roll) -> None:
        for target in targets.awaited(roll):
            targets.roll_save(pen, target, Dice())

    def target_offers(self, roll: Roll, words: dict[str, Any]) -> list[Offer]:
        return list(targets.offers_on(roll, words))

    def consequence_offer(self, roll: Roll, words: dict[str, Any]) -> str:
        due = defences.due(roll)
        # Of several heroes, each is called by their first name, if that tells them apart.
        names = [each.name.partition(" ")[0] + "\N{NO-BREAK SPACE}" for each in due if each.character_id]
        if len(roll.aimed_at) < 2 or len(set(names)) < len(due):
            names = [""] * len(due)
        amounts = ", ".join(f"{name}{each.due}" for name, each in zip(names, due, strict=True))
        return _("Apply damage: %(amount)s") % {"amount": amounts} if amounts else ""

    def apply(self, pen: Pen, roll: Roll, *, waived: Collection[str] = ()) -> None:
        targets.apply(pen, roll, waived)

    def left_a_mark(self, roll: Roll) -> bool:
        """The mark of this round's turn or Fray die."""
        event, hero = roll.event, roll.event.character
        mark = "acted" if "source" in event.data else {"attack": "acted", "fray": "frayed"}.get(event.data["what"])
        if not (mark and hero and event.is_public and event.campaign.settings.round and getattr(hero.stats, mark)):
            return False
        noted = Q(event=event, intent__isnull=False) | Q(event__gt=event.pk, character=hero, field=mark)
        return not Change.everything.filter(noted).exists()

    def powers(self, sheet: HeroSheet, what: str) -> list[Gift] | None:
        return targets.protective(sheet, what) if what in (*SAVES, "attack", "damage") else None

    def use_power(self, pen: Pen, sheet: HeroSheet, power: Gift, cost: str, secret: bool) -> None:
        if not power.is_in_use:
            pay_for(pen, power, cost, secret)

    def harm(self, pen: Pen, character: Character, amount: int) -> None:
        pen.step(character.stats, "hp", -amount)
