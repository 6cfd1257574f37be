"""A Foundry hero's items. What has no list of its own here becomes gear, with all its text."""

import re
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from sheets import inputs
from sheets.godbound.creation import FIRST_FACTS
from sheets.godbound.words import ATTRIBUTES
from sheets.inputs import Refusal
from sheets.transfer import values
from sheets.transfer.foundry.block import Block
from sheets.transfer.jsonfile import shown

MAX_ITEMS = 2000
COSTS = {"noEffort": "", "atWill": "in_use", "scene": "scene", "day": "day"}
TIMINGS = {"constant": "constant", "instant": "instant", "onTurn": "on_turn", "smite": "smite", "action": "action"}

ListedRow = tuple[str, dict[str, Any]]  # The list that it goes in, and its fields.


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def attribute_named(text: str) -> str:
    """`dex`, `Dexterity`, or Roll20's `@{dexterity_mod}`."""
    words = re.findall("[a-z]+", text.lower())
    return next((key for key in ATTRIBUTES if key in words or key[:3] in words), "")


def _first(body: Block, flags: dict[str, str]) -> str:
    """Later flags are not taken, so any that are also set stay in the text."""
    return next((meaning for path, meaning in flags.items() if body.flag(path)), "")


class Items:
    def __init__(self, warnings: list[str]) -> None:
        self.warnings = warnings
        self.lists: dict[str, list[dict[str, Any]]] = {
            key: [] for key in ("facts", "weapons", "words", "gifts", "commitments", "projects", "items")
        }
        self.fray_dice: str | None = None
        self.dominion_spent = 0
        self._as_gear: list[str] = []

    def add_facts(self, text: str) -> None:
        for line in text.split("\n"):
            if name := line.strip().removeprefix("- "):
                self.lists["facts"].append({"name": name, **self._fact(Block({}, []))[1]})

    def add_all(self, items: Any) -> None:
        items = list(items.values()) if isinstance(items, dict) else items or []
        if not isinstance(items, list):
            raise Refusal(_("“%(key)s” must be a list.") % {"key": "items"})
        if len(items) > MAX_ITEMS:
            raise Refusal(_("This character has too many items: the limit is %(limit)s.") % {"limit": MAX_ITEMS})
        for item in items:
            if item:
                self._add(Block(item if isinstance(item, dict) else {"name": item}, self.warnings))
        if self._as_gear:
            message = _("These have no list of their own here and were kept as gear, with their text: %(names)s.")
            self.warnings.append(message % {"names": ", ".join(self._as_gear)})

    def _add(self, item: Block) -> None:
        readers: dict[str, Callable[[Block], ListedRow]] = {
            "fact": self._fact,
            "boundword": self._word,
            "divinegift": self._gift,
            "project": self._project,
            "attack": self._attack,
            "autohitattack": self._sure_hit,
            "multidiedamageroll": self._sure_hit,
        }
        name, kind = item.line("name"), values.keyword(item.line("type"))
        body = item.body(shown(name))
        key, fields = readers.get(kind, self._gear)(body)
        if kind not in (*readers, "item"):
            self._as_gear.append(f"“{shown(name)}”")
        text = paragraphs(body.text("description"), body.rest())
        if key or text:
            self.lists[key or "items"].append({"name": name, **fields, "text": text})

    def _fact(self, body: Block) -> ListedRow:
        """Foundry does not say which Fact is which, so the first three are taken in the book's order."""
        count = len(self.lists["facts"])
        return "facts", {"kind": FIRST_FACTS[count] if count < len(FIRST_FACTS) else "learned"}

    def _word(self, body: Block) -> ListedRow:
        body.take("free")  # Here the first three always are.
        return "words", {}

    def _gift(self, body: Block) -> ListedRow:
        flags = {"greater": body.flag("greater"), "free": body.flag("free")}
        return "gifts", {
            "word": body.line("word"),
            **flags,
            "cost": _first(body, COSTS),
            "timing": _first(body, TIMINGS),
        }

    def _project(self, body: Block) -> ListedRow:
        dominion = body.number("committedDominion")
        self.dominion_spent += dominion
        fields = {name: body.number(name, None) for name in ("scope", "resistance", "difficulty")}
        paid = {"dominion": dominion, "influence": body.number("committedInfluence")}
        return "projects", {**fields, **paid, "done": body.flag("completed")}

    def _gear(self, body: Block) -> ListedRow:
        self.dominion_spent += body.number("committedDominion")
        body.taken.discard("committedDominion")  # What an artifact cost is worth keeping in its text too.
        return "items", {"quantity": body.number("quantity", 1)}

    def _dice(self, body: Block, typed: str) -> str:
        try:
            return str(inputs.damage_dice(typed))
        except Refusal:
            message = _("%(name)s: “%(dice)s” is not plain damage dice, so this attack was kept as gear.")
            self.warnings.append(message % {"name": body.title, "dice": shown(typed)})
            body.taken.clear()
            return ""

    def _attack(self, body: Block) -> ListedRow:
        if not (dice := self._dice(body, body.line("damageRoll"))):
            return "items", {}
        typed = body.line("attr")
        if not (attribute := attribute_named(typed)) and typed.lower() not in ("", "none"):
            body.unreadable("attr")
        bonuses = {"hit_bonus": body.number("hitBonus"), "damage_bonus": body.number("damageBonus")}
        return "weapons", {"dice": dice, "attribute": attribute, **bonuses, "straight": body.flag("straight")}

    def _sure_hit(self, body: Block) -> ListedRow:
        if self.fray_dice is None and body.flag("fray"):
            dice, bonus = body.line("damageRoll") or "1d8", body.number("damageBonus")
            self.fray_dice = self._dice(body, f"{dice}{bonus:+}" if bonus else dice) or None
            return "", {}
        key, fields = self._attack(body)
        return key, ({**fields, "always_hits": True} if fields else {})
