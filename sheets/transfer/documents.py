"""What Gloaming's files have in common: a kind, a version and a system at the top."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.systems import SYSTEMS
from sheets.transfer import values
from sheets.transfer.jsonfile import MAX_PARTS, JsonFile, check_depth, shown, too_large, too_many_parts

VERSION = 1
HEADER = ("gloaming", "version", "system")
MAX_WARNINGS = 50


def header(kind: str, system: str) -> dict[str, Any]:
    return {"gloaming": kind, "version": VERSION, "system": system}


def dumps(value: Any, indent: int | None = 2) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent)


def attachment(name: str, extension: str) -> dict[str, str]:
    """The header of a download that is named after something that a user named."""
    name = unicodedata.normalize("NFC", name)  # A Mac may spell й as two characters.
    safe = " ".join(re.sub(r"[^\w()-]", " ", name).split())[:80].strip() or "gloaming"
    return {"Content-Disposition": str(content_disposition_header(True, f"{safe}.{extension}"))}


def _check_header(key: str, value: Any, kind: str) -> None:
    if key == "gloaming" and (found := values.keyword(value)) != kind:
        if found == "campaign":
            raise Refusal(_("This file holds a whole campaign, not a character. Import it from the home page."))
        if found == "character":
            raise Refusal(_("This file holds one character, not a campaign. Import it inside a campaign."))
        raise Refusal(_("Gloaming does not know files of the kind “%(kind)s”.") % {"kind": shown(value)})


def check_version(document: dict[str, Any]) -> None:
    if "gloaming" not in document or document.get("version") is None:
        return
    version = values.whole(document["version"])
    if version is None or version < 1:
        raise Refusal(_("“%(version)s” is not a version of the format.") % {"version": shown(document["version"])})
    if version > VERSION:
        message = _("This file is from a newer Gloaming (format %(version)s). Upgrade Gloaming to import it.")
        raise Refusal(message % {"version": shown(version)})


def load(file: JsonFile, kind: str, limit: int, counted: str = "") -> dict[str, Any]:
    """The whole file, except that the list under `counted` is replaced by a range as long as it."""
    document: dict[str, Any] = {}

    def checked(value: Any) -> Any:
        if file.length > limit:
            raise too_large(limit)
        if file.parts > MAX_PARTS:
            raise too_many_parts()
        check_depth(value)
        return value

    for key, value in file.members():
        if not isinstance(value, Iterator):
            document[key] = checked(value)
        elif key == counted:
            held = file.length, file.parts
            document[key] = range(sum(1 for _item in value))
            file.length, file.parts = held
        else:
            document[key] = list(map(checked, value))
        _check_header(key, document[key], kind)
        check_version(document)
    return document


def system_of(document: dict[str, Any]) -> str:
    system = document.get("system")
    if system is None:
        raise Refusal(_("This file does not say which game system it is for."))
    if (name := values.keyword(system)) not in SYSTEMS:
        raise Refusal(_("This file is for “%(system)s”, which Gloaming does not play.") % {"system": shown(system)})
    return name


def unknown_key(key: str) -> str:
    return _("“%(key)s” means nothing to Gloaming and was left out.") % {"key": shown(key)}


def summed_up(warnings: list[str]) -> list[str]:
    """Each warning once, and not so many that nobody reads them."""
    unique = list(dict.fromkeys(warnings))
    more = _("More warnings like these: %(count)s.") % {"count": len(unique) - MAX_WARNINGS}
    return unique if len(unique) <= MAX_WARNINGS else [*unique[:MAX_WARNINGS], more]
