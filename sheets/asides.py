"""What a text keeps from its readers: `%%asides%%`, and the name in `[[Name|other words]]`.

Both are found in the text as it was typed, before Markdown reads it, so no layout can bring one to light.
An aside, in any long text, is for those who may edit that text: see `Viewer.reads`.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rules import inline

MARK = "%%"
NAME = r"(?:[^\[\]|]|\[[^\[\]|]{0,200}\]){1,400}"  # It may hold brackets, in pairs.

_PICTURE = re.compile(r".+\.(jpe?g|jfif|a?png|webp|gif|avif|bmp|hei[cf]|svg|tiff?|jxl|psd)", re.IGNORECASE)
_ASIDE = re.compile(r"(%{2,}).*?(?:(\1)|\Z)", re.S)
_INSIDE = r"(?!\[\[|\]\])"
_PAIR = r"\[[^\[\]\n]*\](?!\](?!\]))"  # Brackets among a link's words, unless it ends with theirs.
_WORDS = rf"(?:{_PAIR}|(?!{_PAIR}){_INSIDE}.)*"
_LINK = re.compile(
    rf"\[\[(?P<name>(?:{_INSIDE}[^|])*)\|(?P<words>{_WORDS})\]\]"
    rf"|\[\[(?P<unclosed>(?:{_INSIDE}(?!\n[ \t]*\n)[^|])*)\|",
    re.S,
)
_ANY_LINK = re.compile(rf"(!?)\[\[({NAME})(?:\|{_WORDS})?\]\]", re.S)
_WRAP = re.compile(r"\n[ \t>]*")


class Link(NamedTuple):
    """A `[[link]]` or a `![[picture]]` as it was typed."""

    typed: str
    name: str
    words: str
    embeds: bool

    @property
    def is_picture(self) -> bool:
        return self.embeds and is_picture(self.name)

    def renamed(self, name: str) -> str:
        """Give its text with another name, and the same words."""
        start, bar, rest = self.typed.partition("|")
        escaped = "\\" * start.endswith("\\")
        return f"{'!' * self.embeds}[[{name}{escaped}{bar}{rest or ']]'}"


def is_picture(name: str) -> bool:
    return bool(_PICTURE.fullmatch(name))


def _one_line(text: str) -> str:
    return " ".join(_WRAP.sub(" ", text).split())


@lru_cache(maxsize=5000)
def _is_a_roll(name: str) -> bool:
    return inline.read(name) is not None


def _link(found: re.Match[str]) -> Link:
    words = found[0].removesuffix("]]").partition("|")[2]
    return Link(found[0], _one_line(found[2]).removesuffix("\\"), _one_line(words), bool(found[1]))


def links_in(text: str) -> list[Link]:
    """List a text's links and pictures. It is far quicker than drawing the text, but takes those in code too."""
    return [link for link in map(_link, _ANY_LINK.finditer(text)) if not _is_a_roll(link.name)]


def rewrite_links(text: str, put: Callable[[Link], str]) -> str:
    return _ANY_LINK.sub(lambda found: found[0] if _is_a_roll((link := _link(found)).name) else put(link), text)


def open_mark(text: str) -> str:
    """Give the mark of the aside that a text leaves open, if it does."""
    return next((each[1] for each in _ASIDE.finditer(text) if not each[2]), "")


def is_unfinished(text: str) -> bool:
    """Say whether an aside, or a link with other words, has been opened and not closed."""
    return bool(open_mark(text)) or any(each["name"] is None for each in _LINK.finditer(text))


def replace_asides(text: str, put: Callable[[str], str]) -> str:
    """Replace each aside, marks and all.

    While a mark lacks its pair, all from the first one is a single aside. A text is saved as it is typed, and a new
    mark would otherwise turn the asides after it inside out.
    """
    found = list(_ASIDE.finditer(text))
    if found and not found[-1][2]:
        return text[: found[0].start()] + put(text[found[0].start() :])
    return _ASIDE.sub(lambda aside: put(aside[0]), text)


def without_asides(text: str) -> str:
    return replace_asides(text, lambda aside: "") if MARK in text else text


def asides_in(text: str) -> list[str]:
    """List them with their marks. One that was left open is closed, so that it can stand beside others."""
    if mark := open_mark(text):
        return [text[text.index(MARK) :] + mark]
    return [each[0] for each in _ASIDE.finditer(text)]


def replace_links(text: str, put: Callable[[str, str], str]) -> str:
    """Replace each link that has other words, given its name and those. One that is not closed loses its name."""

    def link(found: re.Match[str]) -> str:
        if found["name"] is None:
            return "[["
        name, words = _one_line(found["name"]), _one_line(found["words"])
        name = name.removesuffix("\\")  # Other programs escape the bar in a table.
        return put(name, words) if words else f"[[{name}]]"

    return _LINK.sub(link, text)


def readable(text: str) -> str:
    """Give all that a reader may learn from a text."""
    shown = rewrite_links(without_asides(text), lambda link: link.words if link.is_picture else link.typed)
    return replace_links(shown, lambda name, words: f"{name} {words}" if _is_a_roll(name) else words)
