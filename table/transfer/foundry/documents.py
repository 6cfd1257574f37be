"""Tell what a Foundry document is, and where it was kept."""

import unicodedata
from typing import Any

from sheets import schema
from sheets.inputs import MAX_NAME
from sheets.schema import shown
from table.transfer.foundry import wrapper_of

Document = dict[str, Any]

MAX_FOLDER_DEPTH = 10
SEPARATOR = " / "  # Between the folders in a group's name.
FOLDER_TYPES = (
    "Actor", "Item", "JournalEntry", "RollTable", "Scene", "Macro", "Playlist", "Cards", "Adventure", "Compendium",
)  # fmt: skip
# Documents that belong to no system are known by a key.
UNTYPED = {
    "pages": "JournalEntry", "content": "JournalEntry", "results": "RollTable", "walls": "Scene", "sounds": "Playlist",
    "journal": "Adventure", "actors": "Adventure", "command": "Macro", "cards": "Cards",
}  # fmt: skip
IN_AN_ADVENTURE = ("folders", "actors", "items", "journal", "tables", "scenes", "macros", "cards", "playlists")


def is_folder(document: Document) -> bool:
    return document.get("type") in FOLDER_TYPES and not {"system", "data"} & document.keys()


def is_item(document: Document) -> bool:
    """Tell an item of any type from an actor, which has items or a token, and from an active effect."""
    has_body = any(isinstance(document.get(key), dict) for key in ("system", "data"))
    others = {"items", "prototypeToken", "token", "changes", "gloaming", *UNTYPED}
    return has_body and others.isdisjoint(document) and document.get("type") not in ("pc", "npc", "character")


def type_of(document: Document) -> str:
    if "gloaming" in document:
        return f"gloaming {schema.keyword(document['gloaming'])}"
    own = wrapper_of(document).peek("actor") or document
    if isinstance(own.get("type"), str) and own["type"].strip() and not {"command", "cards"} & own.keys():
        return unicodedata.normalize("NFKC", shown(own["type"])).strip()
    return next((name for key, name in UNTYPED.items() if key in own and own.get("name")), "")


def unpacked(adventure: Document) -> list[Document]:
    lists = (adventure.get(key) for key in IN_AN_ADVENTURE)
    return [each for held in lists if isinstance(held, list) for each in held if isinstance(each, dict)]


def group_of(document: Document, folders: dict[str, Document]) -> str:
    """Give the path of a document's folder, or its end if it is too long. Foundry 9 has `parent` for `folder`."""
    names: list[str] = []
    while len(names) < MAX_FOLDER_DEPTH and (
        folder := folders.get(str(document.get("folder") or document.get("parent")))
    ):
        names.insert(0, " ".join(str(folder.get("name") or "").split()))
        document = folder
    return SEPARATOR.join(filter(None, names))[-MAX_NAME:]
