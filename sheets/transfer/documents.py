"""What Gloaming's files have in common: a kind, a version and a system at the top."""

import json
import re
import unicodedata
from typing import Any

from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.systems import SYSTEMS
from sheets.transfer import values
from sheets.transfer.jsonfile import shown
from sheets.transfer.remarks import Remark

VERSIONS = {"character": 1, "campaign": 3, "pack": 2}  # The newest that can be read.
HEADER = ("gloaming", "version", "system")
MAX_WARNINGS = 50


def header(kind: str, system: str, version: int = 1) -> dict[str, Any]:
    return {"gloaming": kind, "version": version, "system": system}


def dumps(value: Any, indent: int | None = 2) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent)


def attachment(name: str, extension: str) -> dict[str, str]:
    """The header of a download that is named after something that a user named."""
    name = unicodedata.normalize("NFC", name)  # A Mac may spell й as two characters.
    safe = " ".join(re.sub(r"[^\w()-]", " ", name).split())[:80].strip() or "gloaming"
    return {"Content-Disposition": str(content_disposition_header(True, f"{safe}.{extension}"))}


def check_header(document: dict[str, Any], kind: str) -> None:
    """As much of it as has been read."""
    if "gloaming" not in document:
        return
    if (found := values.keyword(document["gloaming"])) != kind:
        if found == "campaign":
            raise Refusal(_("This file holds a whole campaign, not a character. Import it from the home page."))
        if found == "character":
            raise Refusal(_("This file holds one character, not a campaign. Import it inside a campaign."))
        if found == "pack":
            raise Refusal(_("This file is a pack. Start from it on the home page, or take it in on the game's page."))
        raise Refusal(_("Gloaming does not know files of the kind “%(kind)s”.") % {"kind": shown(document["gloaming"])})
    if document.get("version") is None:
        return
    version = values.whole(document["version"])
    if version is None or version < 1:
        raise Refusal(_("“%(version)s” is not a version of the format.") % {"version": shown(document["version"])})
    if version > VERSIONS.get(values.keyword(document["gloaming"]), 1):
        message = _("This file is from a newer Gloaming (format %(version)s). Upgrade Gloaming to import it.")
        raise Refusal(message % {"version": shown(version)})


def system_of(document: dict[str, Any]) -> str:
    system = document.get("system")
    if system is None:
        raise Refusal(_("This file does not say which game system it is for."))
    if (name := values.keyword(system)) not in SYSTEMS:
        raise Refusal(_("This file is for “%(system)s”, which Gloaming does not play.") % {"system": shown(system)})
    return name


def unknown_key(key: str) -> str:
    said = _("“%(key)s” means nothing to Gloaming and was left out.") % {"key": shown(key)}
    return Remark(said, _("Some keys mean nothing to Gloaming and were left out."), shown(key))


def summed_up(warnings: list[str]) -> list[str]:
    """Each warning once, and not so many that nobody reads them."""
    unique = list(dict.fromkeys(warnings))
    more = _("More warnings like these: %(count)s.") % {"count": len(unique) - MAX_WARNINGS}
    return unique if len(unique) <= MAX_WARNINGS else [*unique[:MAX_WARNINGS], more]
