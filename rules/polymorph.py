"""Polymorph: one die a character, four actions, and Darkness."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import product

from rules._base import Roller, RuleError, member, whole


class Action(StrEnum):
    MENTAL = "mental"
    PHYSICAL = "physical"
    CONFLICT = "conflict"
    RESISTANCE = "resistance"


class Tier(StrEnum):
    BRIGHT = "bright"
    TWILIGHT = "twilight"
    GRIM = "grim"


class Outcome(StrEnum):
    """A verdict, or the question that stands before one."""

    SUCCESS = "success"
    FAILURE = "failure"
    COMPETENCE = "competence"
    PRICE = "price"


class Vantage(StrEnum):
    NONE = "none"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


class Wealth(StrEnum):
    SKINT = "skint"
    FLUSH = "flush"
    ENCUMBERED = "encumbered"


DICE = (4, 6, 8, 10)
RANGES = {
    Action.MENTAL: range(2, 4),
    Action.PHYSICAL: range(3, 6),
    Action.CONFLICT: range(4, 8),
    Action.RESISTANCE: range(5, 10),
}

_TOP_FACE = {Tier.BRIGHT: Outcome.SUCCESS, Tier.TWILIGHT: Outcome.PRICE, Tier.GRIM: Outcome.FAILURE}
_MAX_EXPLOSIONS = 100
_RANK = (Outcome.FAILURE, Outcome.PRICE, Outcome.COMPETENCE, Outcome.SUCCESS)


def _die(die: int) -> int:
    if whole("die", die) not in DICE:
        raise RuleError("die must be 4, 6, 8 or 10, not %(value)r", value=die)
    return die


def tier(darkness: int, players: int) -> Tier:
    """An empty table counts as one player."""
    count = max(1, whole("players", players, 0))
    if whole("darkness", darkness, 0) <= count:
        return Tier.BRIGHT
    return Tier.TWILIGHT if darkness <= 2 * count else Tier.GRIM


def net_vantage(advantage: bool, disadvantage: bool) -> Vantage:
    if bool(advantage) == bool(disadvantage):
        return Vantage.NONE
    return Vantage.ADVANTAGE if advantage else Vantage.DISADVANTAGE


def dice_count(vantage: str) -> int:
    return 1 if member(Vantage, vantage) is Vantage.NONE else 2


def outcome(die: int, action: str, face: int, tier: str, *, top_face_first: bool = False) -> Outcome:
    """One die, before any question is answered."""
    top = whole("face", face, 1, _die(die)) == die
    top_outcome = _TOP_FACE[member(Tier, tier)]
    if face in RANGES[member(Action, action)] and not (top and top_face_first):
        return Outcome.SUCCESS
    if face == 1:
        return Outcome.COMPETENCE
    return top_outcome if top else Outcome.FAILURE


def resolve(
    die: int,
    action: str,
    faces: Sequence[int],
    tier: str,
    *,
    vantage: str = Vantage.NONE,
    competent: bool | None = None,
    pays: bool | None = None,
    top_face_first: bool = False,
) -> Outcome:
    """The whole roll: its verdict, or the next question that can still change it. None is "not asked yet"."""
    whole("number of dice", len(faces), dice_count(vantage), dice_count(vantage))
    answers = {Outcome.COMPETENCE: competent, Outcome.PRICE: pays}
    each = set()
    for face in faces:
        result = outcome(die, action, face, tier, top_face_first=top_face_first)
        if (answer := answers.get(result)) is not None:
            result = Outcome.SUCCESS if answer else Outcome.FAILURE
        each.add(result)
    if vantage == Vantage.DISADVANTAGE:
        if Outcome.FAILURE in each:
            return Outcome.FAILURE
        each.discard(Outcome.SUCCESS)
    return max(each, key=_RANK.index, default=Outcome.SUCCESS)


def both_agree(
    die: int,
    action: str,
    faces: Sequence[int],
    tier: str,
    *,
    vantage: str = Vantage.NONE,
    competent: bool | None = None,
    pays: bool | None = None,
    top_face_first: bool = False,
) -> bool:
    """Mazes: a Critical, two successes with advantage, or a Fumble, two failures with disadvantage."""
    whole("number of dice", len(faces), dice_count(vantage), dice_count(vantage))
    wanted = Outcome.SUCCESS if vantage == Vantage.ADVANTAGE else Outcome.FAILURE
    return len(faces) == 2 and all(
        resolve(die, action, [face], tier, competent=competent, pays=pays, top_face_first=top_face_first) is wanted
        for face in faces
    )


def chance(
    die: int,
    action: str,
    tier: str,
    competent: bool = False,
    pays: bool = False,
    vantage: str = Vantage.NONE,
    *,
    top_face_first: bool = False,
) -> Fraction:
    good = {Outcome.SUCCESS: True, Outcome.FAILURE: False, Outcome.COMPETENCE: competent, Outcome.PRICE: pays}
    faces = range(1, _die(die) + 1)
    outcomes = (outcome(die, action, face, tier, top_face_first=top_face_first) for face in faces)
    one = Fraction(sum(bool(good[each]) for each in outcomes), die)
    return 1 - (1 - one) ** 2 if vantage == Vantage.ADVANTAGE else one ** dice_count(vantage)


def withstands_danger(face: int, danger: int) -> bool:
    return whole("face", face, 1) > whole("danger", danger, 0)


def max_hearts(die: int) -> int:
    return _die(die)


def max_stars(die: int) -> int:
    """Mazes: the smaller the die, the more Stars."""
    return 4 - DICE.index(_die(die))


def wealth(treasure: int, players: int) -> Wealth:
    count = max(1, whole("players", players, 0))
    if whole("treasure", treasure, 0) < count:
        return Wealth.SKINT
    return Wealth.ENCUMBERED if treasure > 2 * count else Wealth.FLUSH


def effect_faces(die: int, roller: Roller) -> list[int]:
    """One Effect roll: the die again on every top face."""
    faces = [roller(_die(die))]
    while faces[-1] == die and len(faces) <= _MAX_EXPLOSIONS:
        faces.append(roller(die))
    return faces


def effect(totals: Sequence[int], vantage: str = Vantage.NONE) -> int:
    whole("number of rolls", len(totals), dice_count(vantage), dice_count(vantage))
    keep = min if vantage == Vantage.DISADVANTAGE else max
    return keep(whole("roll", total, 1) for total in totals)


def chaos_succeeds(face: int) -> bool:
    return whole("face", face, 1) % 2 == 0


def deaths_door_vantage(tier: str, advantage: bool = False, disadvantage: bool = False) -> Vantage:
    """Bright keeps the higher of two dice and Grim the lower; like any vantage, they cancel and do not stack."""
    light = member(Tier, tier)
    return net_vantage(advantage or light is Tier.BRIGHT, disadvantage or light is Tier.GRIM)


def deaths_door(faces: Sequence[int], vantage: str = Vantage.NONE) -> int:
    """The face that counts; 1 is death."""
    return effect(faces, vantage)


def survival_chance(die: int, vantage: str = Vantage.NONE, *, deadly: Collection[int] = (1,)) -> Fraction:
    rolls = list(product(range(1, _die(die) + 1), repeat=dice_count(vantage)))
    return Fraction(sum(deaths_door(faces, vantage) not in deadly for faces in rolls), len(rolls))
