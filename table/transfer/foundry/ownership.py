"""Decide whether Foundry showed a document to every player. When in doubt, it did not."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from sheets import schema
from table.transfer.foundry import wrapper_of
from table.transfer.foundry.block import Block

INHERITED = -1  # A journal page's level, where it has its entry's.
OBSERVER = 2  # The least level at which Foundry shows all of a document.
OWNER = 3
WORLD = {"actors", "items", "journal", "tables", "folders"}  # The databases in a world's `data` folder.
PACKAGES = {"packs", "modules", "systems"}
CONTENT = ("name", "type", "system", "data", "items", "pages", "content", "results", "walls")


@dataclass
class Copy:
    """A document as one file has it."""

    raw: dict[str, Any]
    packed: bool  # From a compendium, inside which Foundry ignores a document's ownership.
    shown: bool = False
    place: PurePosixPath = field(default_factory=PurePosixPath)  # Its file, or its database's folder.

    @property
    def own(self) -> dict[str, Any]:
        """The document without the wrapper of a system's own export."""
        return wrapper_of(self.raw).peek("actor") or self.raw

    def agrees(self, other: "Copy") -> bool:
        return all(self.own.get(key) == other.own.get(key) for key in CONTENT)


def _levels(document: dict[str, Any]) -> Any:
    """Give a document's ownership, which before Foundry 10 was `permission`."""
    return next((document[key] for key in ("ownership", "permission") if document.get(key) is not None), {})


def owners(document: dict[str, Any]) -> set[str]:
    """Give the ids of the users who own a document by name."""
    given = _levels(document)
    levels = given if isinstance(given, dict) else {}
    return {user for user, level in levels.items() if user != "default" and schema.whole(level) == OWNER}


def game_masters(documents: Iterable[dict[str, Any]]) -> set[str]:
    """Give the ids of all who may be GMs, as a world's users are never read.

    Whoever creates a document is its first owner, and only a GM can change what they do not own, such as a folder.
    A player may create a journal or a macro, so owning those tells nothing.
    """
    found: set[str] = set()
    for document in documents:
        if len(own := owners(document)) == 1 and document.keys() & {"system", "data", "results", "walls"}:
            found |= own
        if schema.whole(Block(document, []).peek("ownership.default")) != OWNER:
            found |= _editors(document) - own
    return found


def _editors(document: dict[str, Any]) -> set[str]:
    """Give the ids of those who last changed a document, or an item that it holds."""
    items = document.get("items")
    parts = (each for each in (document, *(items if isinstance(items, list) else ())) if isinstance(each, dict))
    return {editor for each in parts if isinstance(editor := Block(each, []).peek("_stats.lastModifiedBy"), str)}


def is_played(document: dict[str, Any], gms: set[str]) -> bool:
    """Say whether a GM gave an actor to a player, and nobody was kept from it by name."""
    if not (owners(document) & gms and owners(document) - gms):
        return False
    named = (level for user, level in _levels(document).items() if user != "default" and level is not None)
    return all(schema.whole(level) in (INHERITED, OBSERVER, OWNER) for level in named)


def open_to_all(document: dict[str, Any], *, inherits: bool = False) -> bool:
    """Say whether every user's level shows the document."""
    given = _levels(document)
    if not isinstance(given, dict):
        return False
    levels = {"default": INHERITED} | {user: schema.whole(level) for user, level in given.items() if level is not None}
    return all((level or 0) >= OBSERVER or (inherits and level == INHERITED) for level in levels.values())


def is_compendium(database: PurePosixPath) -> bool:
    """Tell a pack from a world's database, which is only ever such as `WORLD/data/items`."""
    *above, folder, name = ("", "", *database.parts)
    in_world = folder.lower() == "data" and name.lower().removesuffix(".db") in WORLD
    return not in_world or bool(PACKAGES.intersection(map(str.lower, above[-2:])))


def left_a_compendium(file: PurePosixPath, document: dict[str, Any]) -> bool:
    """Say whether a JSON file lies in a package, was unpacked by Foundry's command line, or names a pack."""
    source = str(Block(document, []).peek("_stats.exportSource.uuid"))
    return bool(PACKAGES.intersection(map(str.lower, file.parts))) or "_key" in document or "Compendium." in source


def settle(copies: list[Copy]) -> list[Copy]:
    """Decide which are shown. One that comes twice, unchanged, comes in once, and as its world has it.

    A document is shown only if all its copies outside compendiums say the same, and are open to all.
    """
    by_id = defaultdict(list)
    for place, copy in enumerate(copies):
        by_id[str(copy.own["_id"]) if copy.own.get("_id") else place].append(copy)
    kept = []
    for same in by_id.values():
        first, *others = sorted(same, key=lambda copy: copy.packed)
        deciding = [copy for copy in same if not copy.packed]
        first.shown = bool(deciding) and all(open_to_all(copy.own) and copy.agrees(first) for copy in deciding)
        kept += [first, *(copy for copy in others if not copy.agrees(first))]
    return kept
