"""What defences make of damage on its way to someone, with the arithmetic that the GM and the log are shown."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.utils.translation import gettext as _

from sheets.dice import kind_of_damage
from sheets.models import Campaign, Character
from table.models import Roll

STEPS = ("magic", "immune", "weak", "resisted", "reduced")
MAX_PARTS = 8  # More hits than this are given as their sum.


@dataclass(frozen=True)
class Reckoning:
    """All that one roll or request deals to one character or opponent."""

    bearer: Any
    who: str
    hits: Sequence[int]
    kind: str = ""
    steps: dict[str, int] = field(default_factory=dict)  # What is left after each defence that it meets.
    reduction: int = 0  # The most that comes off any one hit.
    waived: bool = False
    needs_a_save: bool = False  # Before its defences can be waived.

    @property
    def key(self) -> str:
        """By which the GM waives it."""
        return f"{self.bearer.kind_name()}-{self.bearer.pk}"

    @property
    def amount(self) -> int:
        return sum(self.hits)

    @property
    def total(self) -> int:
        return self.amount if self.waived else [self.amount, *self.steps.values()][-1]

    @property
    def is_open(self) -> bool:
        """Whether anyone may read these defences on a sheet."""
        return isinstance(self.bearer, Character) and not self.bearer.hidden

    @property
    def text(self) -> str:
        return arithmetic(self.stored())

    @property
    def waiving(self) -> Self:
        return replace(self, waived=True)

    @property
    def defended(self) -> Self:
        return replace(self, waived=False)

    def unless(self, waived: Collection[str]) -> Self:
        return replace(self, waived=self.key in waived)

    def as_seen(self) -> Self:
        """Keep only what the hit shows to the table, which is nothing of a defence that did not act."""
        return replace(self, steps={} if self.waived else {k: v for k, v in self.steps.items() if k != "magic"})

    def stored(self) -> dict[str, Any]:
        steps = [{"what": what, "total": total} for what, total in self.steps.items()]
        more = {"damage_kind": self.kind, "reduction": self.reduction, "waived": self.waived}
        return {"who": self.who, "parts": list(self.hits), "steps": steps} | {k: v for k, v in more.items() if v}


class Reckoner:
    """Reads a campaign's defences once. This one is for a system that has none."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def of_harm(self, character: Character, amount: int, kind: str = "", magic: bool = False) -> Reckoning:
        return Reckoning(character, character.name, [amount], kind)

    def of_roll(self, roll: Roll) -> list[Reckoning]:
        """List what the roll is ready to deal."""
        return []


def stored(reckonings: Iterable[Reckoning]) -> list[dict[str, Any]]:
    """Give those that met a defence, as an event or a roll keeps them."""
    return [each.stored() for each in reckonings if each.steps]


def for_an_entry(reckonings: Iterable[Reckoning], *, public: bool = True) -> dict[str, Any]:
    """Give the details of the event that deals them. It is logged even if nothing got through, so it can be undone."""
    data = {"reckonings": stored(reckonings)}
    return {"logged": True, **(data if public else {"gm": data})} if data["reckonings"] else {}


def of_kind(amount: int | str, kind: str) -> str:
    return _("%(amount)s %(kind)s") % {"amount": amount, "kind": kind_of_damage(kind)} if kind else str(amount)


def arithmetic(data: dict[str, Any]) -> str:
    """Such as "13 fire, resisted → 6, −1 → 5"."""
    parts, taken = data["parts"], data.get("reduction", 0)
    amount = " + ".join(map(str, parts)) if len(parts) <= MAX_PARTS else str(sum(parts))
    start = of_kind(amount, data.get("damage_kind", ""))
    if data.get("waived"):
        waived = _("defences waived")
        return f"{start}, {waived} → {sum(parts)}"
    names = {
        "magic": _("magic passes the defence"),
        "immune": _("immune"),
        "weak": _("weak to it"),
        "resisted": _("resisted"),
        "reduced": _("−%(amount)s from each") % {"amount": taken} if len(parts) > 1 else f"−{taken}",
    }
    return ", ".join([start, *(f"{names[step['what']]} → {step['total']}" for step in data["steps"])])
