"""Reading what people type, and refusing it with the cause."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from rules import RuleError, dice

MAX_NAME = 200
MAX_TEXT = 20_000
MAX_PAGE = 200_000  # Each text of a page of the World.
MAX_ROWS = 200
FAR_LIMIT = 99_999  # A limit this high is named only to whoever passes it.

_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−﹣－"), "-")
# Letters, symbols and reserved codes that draw nothing.
_BLANKS = re.compile("[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]")
_BREAKS = re.compile("[\v\f\x85\u2028\u2029]")  # Word's line break is a vertical tab, and a PDF's page ends in a feed.
_CONTROLS = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_ASIDE = re.compile(r"(?:(?<![\d%])%%+\s*[^%\s]|%%\w).*%%")  # A lone mark is none, and "100%% sure" opens none.
_UNSEEN = {"Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp"}


class Refusal(Exception):
    """Something was not done. The message tells the person why, in their language."""

    offer = ""  # The address that does it after all, with what is in the way.


@contextmanager
def refusing() -> Iterator[None]:
    """Turn a complaint of the rules or of a validator into a Refusal."""
    try:
        yield
    except RuleError as error:
        message = _(error.template)
        raise Refusal(message % error.params if error.params else message) from error
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error


def lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """Take out the control characters that come with a paste. They print as boxes, and PostgreSQL refuses a null."""
    return _CONTROLS.sub("", _BREAKS.sub("\n", lines(text)))


def is_visible(text: str) -> bool:
    return any(unicodedata.category(letter) not in _UNSEEN for letter in _BLANKS.sub("", text))


class Whole(forms.Field):
    """A whole number as people type one: with spaces, a plus or any dash."""

    def __init__(self, low: int, high: int, *, empty: int | None = None, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.low, self.high, self.empty = low, high, empty

    def to_python(self, value: Any) -> int:
        text = "".join(str("" if value is None else value).translate(_DASHES).split())
        if not text and self.empty is not None:
            return self.empty
        if re.fullmatch(r"[+-]?[0-9]{1,12}", text) and self.low <= int(text) <= self.high:
            return int(text)
        message = _("Enter a whole number from %(low)s to %(high)s.")
        if self.low in (0, 1) and self.high >= FAR_LIMIT and not re.fullmatch(r"\+?0*[1-9][0-9]*", text):
            message = _("Enter a whole number, %(low)s or more.")
        raise ValidationError(message % {"low": self.low, "high": self.high})


class Id(Whole):
    """A row's id, or 0 where the form names none."""

    def __init__(self) -> None:
        super().__init__(0, 10**12, empty=0)


class OneOf(forms.ChoiceField):
    """One of some keys, which the page's own buttons put into words."""

    def __init__(self, *keys: str, **kwargs: Any) -> None:
        super().__init__(choices=[(key, key) for key in keys], **kwargs)


def holds_aside(line: str) -> bool:
    return bool(_ASIDE.search(line))


def refuse_aside(line: str) -> None:
    if holds_aside(line):
        raise ValidationError(_("An aside cannot be hidden here: every reader would see it. Take it out."))


class Text(forms.CharField):
    """One line of text, or many when `long`. Long text keeps its spaces, as it saves while being typed.

    A line can hide no aside, so it refuses one, unless it is taken `as_is`: such as the name of something that exists.
    """

    def __init__(self, limit: int = MAX_NAME, *, long: bool = False, as_is: bool = False, **kwargs: Any) -> None:
        super().__init__(strip=not long, **kwargs)
        self.limit, self.long, self.as_is = limit, long, as_is

    def to_python(self, value: Any) -> str:
        text: str = super().to_python(value and printable(str(value))) or ""
        if self.long:
            return text
        return text.replace("\n", " ") if is_visible(text) else ""

    def validate(self, value: str) -> None:
        if self.required and not value:
            raise ValidationError(_("This cannot be empty."))
        if len(value) > self.limit:
            message = _("Too long. Characters: %(length)s; the limit is %(limit)s.")
            raise ValidationError(message % {"length": len(value), "limit": self.limit})
        if not (self.long or self.as_is):
            refuse_aside(value)


def _undigited(term: dice.Dice | dice.Number) -> dice.Dice | dice.Number:
    """Damage is read die by die, so a d66 there is one die."""
    if isinstance(term, dice.Dice) and term.digits:
        return replace(term, count=1, sides=11 * term.sides, digits=False)
    return term


def damage_dice(text: str) -> dice.Formula:
    """Read plain dice, or a plain number, which is dealt as it is."""
    if re.fullmatch("[0-9]{1,4}", text.strip()):
        return dice.Formula((dice.Number(int(text)),))
    with refusing():
        formula = dice.parse(text)
    formula = replace(formula, terms=tuple(map(_undigited, formula.terms)))
    if not formula.is_plain or formula.label or any(term.multiplier != 1 for term in formula.terms):
        raise Refusal(_("Damage takes plain dice, such as 1d8 or 2d6+1."))
    return formula


def validate_damage_dice(text: str) -> None:
    try:
        damage_dice(text)
    except Refusal as refusal:
        raise ValidationError(str(refusal)) from refusal


def validate_one_kind(text: str) -> None:
    """A list would match no defence, and nobody would notice."""
    if re.search("[,;]", text):
        raise ValidationError(_("Name one kind of damage, with no commas."))


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """A form's values, or a Refusal that names the first bad field."""
    for name, errors in form.errors.items():
        label = form.fields[name].label if name in form.fields else None
        raise Refusal(f"{capfirst(label)}: {errors[0]}" if label else errors[0])
    return form.cleaned_data


def read(field: forms.Field, value: Any) -> Any:
    """One value, or a Refusal."""
    with refusing():
        return field.clean(value)


def is_on(form: Mapping[str, Any], name: str) -> bool:
    """Read a checkbox or a switch. Left out, empty, "false" and "0" are off."""
    return bool(forms.BooleanField(required=False).clean(form.get(name)))


def is_secret(form: Mapping[str, Any]) -> bool:
    """Say whether the page's Secret, Blind or a whisper is on. Each keeps typed words from the table."""
    return is_on(form, "secret") or is_on(form, "blind") or bool(read(Id(), form.get("to")))


def asked(request: HttpRequest, name: str) -> str:
    """A text from the address. It only narrows a page, so it is cut and never refused."""
    return request.GET.get(name, "").replace("\0", "").strip()[:MAX_NAME]
