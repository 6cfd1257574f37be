"""One field's value, out to a file and back. What is let in is whatever the model's field allows."""

import base64
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from io import BytesIO
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _
from PIL import Image

from sheets import inputs
from sheets.characters import portraits
from sheets.models.base import Number
from sheets.transfer.jsonfile import shown

MAX_TEXT = 100_000  # More than can be typed here, so that a long text from elsewhere comes in whole.
MAX_COUNT = 10**9

# What lets someone in, what belongs to this server, and what is worked out again.
NEVER = {"id", "token", "join_token", "join_code", "display_token", "origin", "seen", "key", "search", "topics"}

_SURROGATE = re.compile("[\ud800-\udfff]")
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
_read_whole = inputs.Whole(-(10**12), 10**12).to_python


class BadValue(Exception):
    """A value that its field cannot hold. The message says why; `nearest` would do instead."""

    def __init__(self, message: str, nearest: Any = None) -> None:
        super().__init__(message)
        self.nearest = nearest


@cache
def fields(model: type[models.Model]) -> dict[str, Any]:
    ordered = sorted(model._meta.concrete_fields, key=lambda field: field.name in getattr(model, "last_in_files", ()))
    return {field.name: field for field in ordered if field.name not in NEVER}


def written(value: Any) -> Any:
    """Keys are sorted because PostgreSQL does not keep their order."""
    if isinstance(value, dict):
        return {key: written(value[key]) for key in sorted(value)}
    if isinstance(value, list):
        return list(map(written, value))
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat().replace("+00:00", "Z")
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value


def whole(raw: Any) -> int | None:
    """3, 3.0, "3" or " +3 "."""
    if type(raw) is int:
        return raw
    if isinstance(raw, float):
        return int(raw) if raw.is_integer() else None
    if isinstance(raw, str) and len(raw) < 40:
        with suppress(ValidationError):
            return _read_whole(re.sub(r"[.,]0{1,2}\s*$", "", raw))
    return None


def number(raw: Any, low: int, high: int) -> int:
    found = whole(raw)
    if found is None or not low <= found <= high:
        message = _("“%(value)s” is not a whole number from %(low)s to %(high)s.")
        nearest = None if found is None else min(max(found, low), high)
        raise BadValue(message % {"value": shown(raw), "low": low, "high": high}, nearest)
    return found


def keyword(raw: Any) -> str:
    """One of the format's own words, however it was typed."""
    return unicodedata.normalize("NFKC", shown(raw)).strip().lower()


def flag(raw: Any) -> bool:
    found = raw if isinstance(raw, bool) else _FLAGS.get(keyword(raw))
    if found is None:
        raise BadValue(_("“%(value)s” is neither true nor false.") % {"value": shown(raw)})
    return found


def storable(text: str) -> str:
    """Neither database takes half of a surrogate pair, and PostgreSQL takes no NUL."""
    return _SURROGATE.sub("\ufffd", inputs.lines(text.replace("\0", "")))


def text(raw: Any, limit: int = MAX_TEXT, *, one_line: bool = False) -> str:
    if isinstance(raw, dict | list | bool):
        raise BadValue(_("“%(value)s” is not text.") % {"value": shown(raw)})
    found = storable(str(raw))
    found = found.replace("\n", " ") if one_line else found
    if len(found) > limit:
        message = _("Too long. Characters: %(length)s; the limit is %(limit)s.")
        raise BadValue(message % {"length": len(found), "limit": limit}, f"{found[: limit - 1]}…")
    return found


def choice(raw: Any, choices: Any) -> Any:
    if type(raw) in (str, int) and raw in choices:
        return raw
    for each in choices:
        if each in (keyword(raw), whole(raw)):
            return each
    message = _("“%(value)s” is not one of: %(choices)s.")
    raise BadValue(message % {"value": shown(raw), "choices": ", ".join(str(each) for each in choices if each != "")})


def moment(raw: Any) -> datetime:
    with suppress(TypeError, ValueError, AttributeError):
        found = datetime.fromisoformat(raw.strip())
        if 1970 <= found.year < 9000:
            return found if found.tzinfo else found.replace(tzinfo=UTC)
    raise BadValue(_("“%(value)s” is not a time such as 2026-01-31T19:30:00Z.") % {"value": shown(raw)})


def picture(raw: Any, side: int = portraits.SIDE) -> bytes:
    """Kept byte for byte, so only what `portraits.prepare` could have made is let in."""
    with suppress(TypeError, ValueError, OSError, SyntaxError, Image.DecompressionBombError):
        image = base64.b64decode(raw)
        with Image.open(BytesIO(image), formats=["WEBP"]) as opened:
            plain = not getattr(opened, "is_animated", False) and not {"exif", "xmp"} & opened.info.keys()
            if plain and len(image) <= 4 * side**2 and max(opened.size) <= side:
                opened.load()
                return image
    raise BadValue(_("This is not a still WebP picture in base64, at most %(side)s pixels a side.") % {"side": side})


def _line(field: Any, raw: Any) -> str:
    found = text(raw, field.max_length, one_line=True)
    if not field.blank and not found.strip():
        raise BadValue(_("This cannot be empty."))
    try:
        field.run_validators(found)
    except ValidationError as error:
        raise BadValue(f"“{shown(raw)}”: {' '.join(error.messages)}") from error
    return found


@cache
def _reader(field: Any) -> Callable[[Any], Any]:
    if field.choices:
        choices = [key for key, _label in field.flatchoices] + ([""] if field.blank else [])
        return lambda raw: choice(raw, choices)
    if isinstance(field, models.IntegerField):
        low, high = (field.low, field.high) if isinstance(field, Number) else (0, MAX_COUNT)
        return lambda raw: number(raw, low, high)
    if isinstance(field, models.CharField):
        return lambda raw: _line(field, raw)
    if isinstance(field, models.BinaryField):
        return lambda raw: picture(raw, portraits.DISPLAY_SIDE)
    by_type = {models.BooleanField: flag, models.TextField: text, models.DateTimeField: moment}
    return by_type[type(field)]  # type: ignore[return-value]


def read(field: Any, raw: Any) -> Any:
    """Null, like a missing key, gives the field's default."""
    if raw is not None and (raw != "" or field.empty_strings_allowed):
        return _reader(field)(raw)
    if field.has_default() or field.blank:
        return field.get_default()
    raise BadValue(_("This cannot be empty."))
