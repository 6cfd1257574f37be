"""The two forms that Foundry's HTML is written in: plain text for a sheet or the library, and Markdown for a page.

A writer takes elements and words in the document's order. `markup.split` gives it only one audience's part.
"""

import re
from collections.abc import Callable
from html import escape
from typing import Any

from table.transfer.foundry import enrichers

PARAGRAPHS = {
    "p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "dl", "table", "blockquote", "pre", "section", "article",
    "figure", "details", "hr", "aside", "header", "footer", "main", "nav", "address", "fieldset", "secret-block",
}  # fmt: skip
LINES = {"div", "tr", "li", "dt", "dd", "summary", "caption", "figcaption", "legend"}
MAX_DEPTH = 60  # Deeper elements lose their form, as the converter calls itself for each.

_STRUCK = {"s", "del", "strike"}
_ALIKE = {"strong": "b", "em": "i", **dict.fromkeys(_STRUCK, "s")}
_WITH_FORM = {
    "p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote", "pre", "code", "hr", "br", "img", "a", "b",
    "i", "s", "q", "table", "caption", "thead", "tr", "td", "th",
}  # fmt: skip
_ATTRIBUTES = ("href", "src", "alt", "start", "colspan", "rowspan")


class Plain:
    def __init__(self, flows: bool) -> None:
        self.flows = flows  # In real HTML a line end is a space, but a text with only a bold word keeps its lines.
        self.pieces: list[str] = []
        self.breaks, self.bullet = 0, ""
        self.counts: dict[int, int] = {}  # Of each numbered list's items so far.

    @staticmethod
    def untagged(text: str) -> str:
        return enrichers.rewritten(text).replace("\xa0", " ").strip()

    def open(self, element: Any) -> None:
        self.gap(element)
        if element.name == "br":
            self.breaks += 1
        elif element.name == "li" and element.parent.name == "ol":
            self.counts[id(element.parent)] = count = self.counts.get(id(element.parent), 0) + 1
            self.bullet = f"{count}. "
        elif element.name == "li":
            self.bullet = "- "
        elif element.name in _STRUCK:
            self.words("~~")
        elif element.name in ("td", "th") and self.counts.setdefault(id(element.parent), id(element)) != id(element):
            self.words(" | ")

    def close(self, element: Any) -> None:
        if element.name == "li":
            self.bullet = ""
        elif element.name in _STRUCK:
            self.pieces.append("~~")
        elif element.name == "a":
            address = (element.attrs or {}).get("href") or ""
            if re.match("https?://", address) and address not in self.pieces[-1:]:
                self.pieces.append(f" ({address})")
        self.gap(element)

    def gap(self, element: Any) -> None:
        if element.name in LINES:
            self.breaks = max(self.breaks, 1)
        elif element.name in PARAGRAPHS and not self.bullet and element.parent.name not in ("td", "th"):
            self.breaks = 2
        elif element.name in PARAGRAPHS:
            self.pieces.append(" ")

    def words(self, words: str) -> None:
        if words.strip() or not self.breaks:
            self.pieces += ["\n" * min(self.breaks, 2), self.bullet, words.replace("\n", " ") if self.flows else words]
            self.breaks, self.bullet = 0, ""

    def text(self) -> str:
        return "\n".join(" ".join(line.split()) for line in self.untagged("".join(self.pieces)).split("\n"))


class Markdown:
    """Writes the HTML again with only the tags that Markdown has a form for, and converts that.

    `picture` is given an address and its words, and returns what stands for them in the text.
    """

    def __init__(self, flows: bool, picture: Callable[[str, str], str]) -> None:
        self.flows, self.picture = flows, picture
        self.pieces: list[str] = []
        self.opened: list[str] = []

    @staticmethod
    def untagged(text: str) -> str:
        from table.transfer.foundry.converter import from_plain

        return from_plain(text.replace("\xa0", " ").strip())

    def open(self, element: Any) -> None:
        name = _ALIKE.get(element.name, element.name)
        name = name if name in _WITH_FORM else "div" if name in PARAGRAPHS | LINES else ""
        given = dict(element.attrs or {})
        if not re.fullmatch("[0-9]{1,8}", given.get("start") or ""):  # Markdown numbers a list with no other.
            given.pop("start", None)
        if len(self.opened) >= MAX_DEPTH or ("font-weight:normal" in (given.get("style") or "") and name == "b"):
            name = ""
        self.opened.append(name)
        if name:
            kept = "".join(f' {key}="{escape(given[key])}"' for key in _ATTRIBUTES if given.get(key))
            self._put(f"<{name}{kept}>")

    def _put(self, tag: str) -> None:
        """Join two runs of one emphasis, as "**a****b**" would show its marks."""
        if tag in ("<b>", "<i>", "<s>") and self.pieces[-1:] == [tag.replace("<", "</")]:
            self.pieces.pop()
        else:
            self.pieces.append(tag)

    def close(self, element: Any) -> None:
        if (name := self.opened.pop()) not in ("", "br", "hr", "img"):
            self.pieces.append(f"</{name}>")
        elif not name and element.name in PARAGRAPHS | LINES:
            self.pieces.append("<br>")

    def gap(self, element: Any) -> None:
        if element.name in ("td", "th"):
            self.pieces.append(f"<{element.name}></{element.name}>")
        elif element.name in PARAGRAPHS | LINES and element.name not in ("tr", "li"):
            self.pieces.append("<br>")

    def words(self, words: str) -> None:
        line_end = "\n" if "pre" in self.opened else " " if self.flows else "<br>"
        self.pieces.append(escape(words.replace("\xa0", " ")).replace("\n", line_end))

    def text(self) -> str:
        from table.transfer.foundry.converter import Converter

        written = Converter(self.picture).convert("".join(["<div>", *self.pieces, "</div>"]))
        return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in written.split("\n"))).strip()
