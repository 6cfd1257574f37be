"""Markdown as safe HTML, for work in proportion to its length, and with none of its text left out.

A text that would cost more than that is shown whole, as it was typed.
"""

import html
import re
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, NamedTuple, TypeVar

from django.utils.html import escape, linebreaks
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_block.table import escapedSplit, getLine, table
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, link
from markdown_it.token import Token

from sheets import asides, spoilers, text_dice
from sheets.inputs import MAX_TEXT

MAX_DEPTH = 40  # The parser drops what lies deeper. A list takes two levels.
MAX_BLOCKS = 30_000  # A cell of a table takes three.
MAX_STEPS = 150_000
MAX_LABEL = 2000  # Characters of a link's words.

NAMED = re.compile(r'!?<span class="named">\[\[([^<]*)\]\]</span>')  # A [[Name]], for whoever can make it a link.
_NAME = re.compile(rf"\[\[({asides.NAME})\]\]")
_SIZE = re.compile(r"(^|\|)\s*[0-9]+(x[0-9]+)?$")  # Other programs put a picture's width after its words.
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_HIGHLIGHT = re.compile(r"(?<![=\w])==(?!\s)([^=\n]{1,2000})(?<!\s)==(?!=)")
_TASK = re.compile(r"\[([ xX])\] ")
_CALLOUT = re.compile(r"\[!([\w-]{1,30})\][+-]?[ \t]*(.*)")

# While a link with other words is parsed, a number stands for its name and its words, between two marks that
# Unicode leaves to a program's own use.
_HELD = re.compile(r'(<span class="named">)?\[?\[?\ufdd0([0-9]+)\ufdd0\]?\]?')


T = TypeVar("T")


class Named(NamedTuple):
    name: str
    words: str
    is_picture: bool

    @property
    def as_words(self) -> str:
        """Give what stands for it where there can be no link and no picture."""
        return self.words or ("" if self.is_picture else self.name)


def named(found: re.Match[str]) -> Named:
    """Read a match of `NAMED`."""
    name, _bar, words = html.unescape(found[1]).partition("|")
    name = " ".join(name.split())
    is_picture = found[0].startswith("!") and asides.is_picture(name)
    return Named(name, (_SIZE.sub("", words) if is_picture else words).strip(), is_picture)


def remembered(work: Callable[[str], T]) -> Callable[[str], T]:
    """Keep the results for recent texts, but for only a few long ones: a page is saved at every pause in typing."""
    short, long = lru_cache(1024)(work), lru_cache(8)(work)
    return wraps(work)(lambda text: (short if len(text) <= MAX_TEXT else long)(text))


class _TooMuch(Exception):
    pass


class _Blocks(list[Token]):
    """Stops the parser midway, as a short row of a wide table is filled up with any number of cells."""

    def __init__(self, limit: int) -> None:
        self.limit = limit

    def append(self, token: Token) -> None:
        if len(self) >= self.limit or token.level >= MAX_DEPTH - 1:
            raise _TooMuch
        super().append(token)


def _set_limits(state: StateCore) -> None:
    state.env["steps"] = min(3 * len(state.src) + 1000, MAX_STEPS)
    state.tokens = _Blocks(min(3 * len(state.src) + 1000, MAX_BLOCKS))


def _count_step(state: Any, *where: Any) -> bool:
    state.env["steps"] -= 1
    if state.env["steps"] < 0:
        raise _TooMuch
    return False


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Cells beyond the heading's would be dropped, so they join the last one."""
    first, found = len(state.tokens), table(state, start, end, silent)
    cells: list[Token] = []
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:
            cells, line = [], getLine(state, token.map[0]).strip()
        elif token.type == "inline":
            cells.append(token)
        elif token.type == "tr_close":
            more = escapedSplit(line.removeprefix("|"))[len(cells) :]
            cells[-1].content = " | ".join([cells[-1].content, *filter(None, map(str.strip, more))])
    return found


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A footnote, such as "[^1]: Salt.", defines no link."""
    return not getLine(state, start).startswith("[^") and reference(state, start, end, silent)


def _name(state: StateInline, silent: bool) -> bool:
    found = _NAME.match(state.src, state.pos, state.posMax)
    if not found or silent or state.linkLevel or not found[1].strip():
        return False
    state.push("name", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _link(state: StateInline, silent: bool) -> bool:
    """The parser searches far for the end of each bracket, so spare it those that can open no link."""
    if state.src[state.pos] != "[":
        return False
    may_end = state.env.get("references") or state.src.find("](", state.pos, state.pos + MAX_LABEL) >= 0
    return bool(may_end) and link(state, silent)


def _line_break(state: StateInline, silent: bool) -> bool:
    """A table's cell has no other way to break a line than <br>."""
    if found := _BREAK.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("hardbreak", "br", 0)
        state.pos = found.end()
    return bool(found)


def _highlight(state: StateInline, silent: bool) -> bool:
    found = _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if not found or silent:
        return False
    end, (state.pos, state.posMax) = state.posMax, found.span(1)
    state.push("mark_open", "mark", 1)
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = found.end(), end
    return True


def _named(text: str) -> str:
    return f'<span class="named">{escape(text)}</span>'


def _settle_links(state: StateCore) -> None:
    """One definition can serve any number of links. One that serves none is text, such as "[Ilsa]: Run!"."""
    links = [child.attrs for token in state.tokens for child in token.children or [] if child.type == "link_open"]
    if sum(len(str(value)) for link in links for value in link.values()) > 10 * len(state.src) + 1000:
        raise _TooMuch
    used, lines = {link["href"] for link in links}, state.src.split("\n")
    for token in state.tokens:
        if token.type == "definition" and token.map and token.meta["url"] not in used:
            token.content = "\n".join(lines[slice(*token.map)])


def _read_leads(state: StateCore) -> None:
    """Give a quotation that starts with "[!note] Tolls" that title in bold, and an item with "[x]" a box."""
    for block, _paragraph, first in zip(state.tokens, state.tokens[1:], state.tokens[2:], strict=False):
        if block.type == "list_item_open" and first.type == "inline" and (found := _TASK.match(first.content)):
            first.content = f"{'☐' if found[1] == ' ' else '☑'} {first.content[found.end() :]}"
        elif block.type == "blockquote_open" and (found := _CALLOUT.match(first.content)):
            first.content = f"**{found[2].strip(' *') or found[1].capitalize()}**{first.content[found.end() :]}"


def _as_typed(text: str) -> str:
    def marked(found: re.Match[str]) -> str:
        return found[0] if "<" in found[0] else f'<span class="named">{found[0]}</span>'

    return _NAME.sub(marked, linebreaks(escape(text))) if text else ""


# No raw HTML, and no pictures: they would come from another host.
_parser = MarkdownIt("js-default", {"breaks": True, "maxNesting": MAX_DEPTH, "inline_definitions": True})
_parser.disable("image")
_parser.disable("code")  # Pasted prose is often indented.
_parser.core.ruler.before("block", "set_limits", _set_limits)
_parser.core.ruler.after("block", "read_leads", _read_leads)
_parser.core.ruler.push("settle_links", _settle_links)
_parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
_parser.block.ruler.at("reference", _reference)
_parser.block.ruler.before("table", "count_step", _count_step, {"alt": ["paragraph", "reference", "blockquote"]})
_parser.inline.ruler.before("text", "count_step", _count_step)
_parser.inline.ruler.at("link", _link)
_parser.inline.ruler.before("link", "name", _name)
_parser.inline.ruler.before("autolink", "line_break", _line_break)
_parser.inline.ruler.before("autolink", "highlight", _highlight)
_parser.add_render_rule("name", lambda self, tokens, index, *rest: _named(tokens[index].content))
_parser.add_render_rule("definition", lambda self, tokens, index, *rest: _as_typed(tokens[index].content))
_parser.add_render_rule("th_open", lambda *args: "<th>")  # Alignment would be an inline style.
_parser.add_render_rule("td_open", lambda *args: "<td>")


@remembered
@text_dice.marked
def render(text: str) -> SafeString:
    """Draw a text. The name of a link with other words comes out in `NAMED` or, as in code, not at all."""
    links: dict[str, tuple[str, str]] = {}

    def hold(name: str, words: str) -> str:
        links[number := str(len(links))] = name, words
        return f"[[\ufdd0{number}\ufdd0]]"

    def release(found: re.Match[str]) -> str:
        if found[2] not in links:  # An address can spell the marks out.
            return found[0]
        name, words = map(escape, links[found[2]])
        return f"{found[1]}[[{name}|{words}]]" if found[1] else words

    text = asides.replace_links(text.replace("\ufdd0", ""), hold)
    text = spoilers.mark(text)
    try:
        drawn = _parser.render(text)
    except _TooMuch:
        drawn = _as_typed(text)
    return mark_safe(spoilers.cover(_HELD.sub(release, drawn)))
