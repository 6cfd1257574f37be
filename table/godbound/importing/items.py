"""A Foundry hero's items, each in its list. What has no list of its own here becomes gear, with all its text."""

import re
from collections import Counter
from collections.abc import Callable

from django.utils.translation import gettext as _

from sheets import schema
from sheets.inputs import MAX_ROWS
from sheets.matching import name_key
from sheets.schema import shown
from sheets.terms import phrase
from table.godbound.importing import lines
from table.godbound.importing.labels import ITEM_DEFAULTS
from table.godbound.importing.lines import Fields
from table.transfer.foundry import titled
from table.transfer.foundry.block import Block
from table.transfer.remarks import about

LISTS = ("facts", "weapons", "words", "gifts", "commitments", "projects", "items", "artifacts", "languages")
ATTACKS = ("attack", "autohitattack", "multidiedamageroll")
GEAR = ("item", "treasure")


class Items:
    def __init__(self, actor: Block) -> None:
        self.actor = actor
        self.lists: dict[str, list[Fields]] = {key: [] for key in LISTS}
        self.fray_dice: str | None = None
        self.dominion_spent = self.cult_income = 0
        self._names: dict[str, str] = {}  # By id, for the powers that name their parent so.

    def add_facts(self, text: str) -> None:
        for line in text.split("\n"):
            if name := line.strip().removeprefix("- "):
                self.lists["facts"].append(titled(name))

    def add_languages(self, text: str) -> None:
        names = (name.strip().removeprefix("- ") for name in re.split(r"\n|[,;](?![^()\n]{0,200}\))", text))
        self.lists["languages"] += [{"name": name} for name in names if name]

    def add_all(self) -> None:
        readers: dict[str, Callable[[str, Block], None]] = {
            "fact": self._fact,
            "boundword": self._word,
            "project": self._project,
            "artifact": self._artifact,
            "language": self._language,
            "cult": self._cult,
        }
        for name, kind, body in self._named():
            if kind in lines.POWERS:
                self._power(name, body, kind)
            elif kind in ATTACKS:
                self._attack(name, body, kind)
            else:
                readers.get(kind, self._gear)(name, body)
                if kind not in (*readers, *GEAR):
                    cause = _("There is no list for this type of item, so it was kept as gear, with its text.")
                    self.actor.warnings.append(about(shown(name), cause))

    def _named(self) -> list[tuple[str, str, Block]]:
        """Number the artifacts that share a name, as a power knows its artifact by name."""
        found = []
        artifacts: Counter[str] = Counter()
        for item in self.actor.items():
            name, kind = item.line("name"), schema.keyword(item.line("type"))
            if kind == "artifact":
                artifacts[name_key(name)] += 1
                name = f"{name} ({count})" if (count := artifacts[name_key(name)]) > 1 else name
            if own_id := item.line("_id"):
                self._names[own_id] = name
            found.append((name, kind, item.body(shown(name))))
        return found

    def _add(self, key: str, name: str, body: Block, **fields: object) -> None:
        self.lists[key].append({"name": name, **fields, "text": lines.text(body)})

    def _fact(self, name: str, body: Block) -> None:
        self._add("facts", name, body)

    def _word(self, name: str, body: Block) -> None:
        self._add("words", name, body, free=body.flag("free"), **lines.defences(body))

    def _language(self, name: str, body: Block) -> None:
        self.lists["languages"] = [each for each in self.lists["languages"] if each != {"name": name}]
        self._add("languages", name, body)

    def _power(self, name: str, body: Block, kind: str) -> None:
        parent = self._names.get(body.line("artifactId") or body.line("artId"), "")
        self._count_dominion(body)
        self.lists["gifts"].append({"name": name, **lines.power(body, kind, parent)})

    def _artifact(self, name: str, body: Block) -> None:
        self._count_dominion(body)
        self._own_power(name, body, "artifact")
        for key, duration in lines.COSTS.items():
            if 0 < (points := schema.whole(body.peek(f"effort.{key}")) or 0) <= MAX_ROWS:
                body.take(f"effort.{key}")
                self.lists["commitments"] += [{"duration": duration, "artifact": name}] * points
        self.lists["artifacts"].append({"name": name, **lines.artifact(body)})

    def _project(self, name: str, body: Block) -> None:
        dominion = body.number("committedDominion")
        self.dominion_spent += dominion
        fields = {key: body.number(key, None) for key in ("scope", "resistance", "difficulty")}
        paid = {"dominion": dominion, "influence": body.number("committedInfluence")}
        self._add("projects", name, body, **fields, **paid, done=body.flag("completed"))

    def _count_dominion(self, body: Block) -> None:
        self.dominion_spent += body.number("committedDominion")
        body.taken.discard("committedDominion")  # What it cost is worth keeping in its text too.

    def _own_power(self, name: str, body: Block, kind: str) -> None:
        if power := lines.own_power(name, body, kind):
            self.lists["gifts"].append(power)

    def _cult(self, name: str, body: Block) -> None:
        self.cult_income += body.number("income")
        self._gear(name, body)
        self.actor.warnings.append(about(shown(name), phrase(_("A [cult] was kept as gear, and its income counts."))))

    def _gear(self, name: str, body: Block) -> None:
        self._own_power(name, body, "item")
        self._count_dominion(body)
        self._add("items", name, body, quantity=body.number("quantity", 1))

    def _attack(self, name: str, body: Block, kind: str) -> None:
        # The English systems have no flag, and know the Fray die by its name.
        is_fray = body.flag("fray") if "fray" in body.raw else name.casefold() == "fray die"
        if kind != "attack" and is_fray and self.fray_dice is None:
            typed = body.line("damageRoll") or "1d8"
            self.fray_dice = lines.weapon_dice(body, typed, body.number("damageBonus")) or None
            if text := lines.text(body, ITEM_DEFAULTS | {"magic": True}):
                self.lists["items"].append({"name": name, "text": text})
        elif fields := lines.weapon(body, kind):
            self.lists["weapons"].append({"name": name, **fields})
        else:
            self._add("items", name, body)
