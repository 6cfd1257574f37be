"""Foundry's HTML as plain text. Python's own parser can take minutes over broken HTML, or raise."""

import html
import re

from sheets.inputs import lines

_PARAGRAPHS = "p|h[1-6]|ul|ol|dl|table|blockquote|pre|section|article|figure|details|hr"
_LINES = "div|tr|li|dt|dd|summary|caption|figcaption"
_OTHERS = (
    "a|abbr|b|big|br|center|cite|code|col|colgroup|del|em|font|i|iframe|img|ins|mark|s|script|small|span|strike|"
    "strong|style|sub|sup|tbody|td|tfoot|th|thead|u|html|head|body|meta|o:p"
)
# Only real tags: "<the sword>" in a plain text is somebody's words.
_TAG = re.compile(rf"<(/?)({_PARAGRAPHS}|{_LINES}|{_OTHERS})(?:[\s/][^<>]*)?>|<!--[^<>]*-->", re.IGNORECASE)
_LINK = re.compile(r"@[A-Za-z]{1,20}\[[^\[\]]*\]\{([^{}]*)\}")
_ENTITY = re.compile(r"&#?\w{1,30};")
_SECTION = re.compile(r"<(/?)section(\s(?:[^<>\"]|\"[^<\"]*\")*|\s[^<>]*)?>", re.IGNORECASE)
_SECRET = re.compile(r"""class\s*=\s*(?:["'][^"']{0,200}?)?\bsecret\b""", re.IGNORECASE)


def without_secrets(markup: str) -> tuple[str, list[str]]:
    """What is outside every secret section, and what is in each. One that is never closed runs to the end."""
    told, secrets, depth, start = [], [], 0, 0
    for tag in _SECTION.finditer(markup):
        if depth:
            depth += -1 if tag[1] else 1
            if not depth:
                secrets.append(markup[start : tag.end()])
                start = tag.end()
        elif not tag[1] and _SECRET.search(tag[2] or ""):
            told.append(markup[start : tag.start()])
            depth, start = 1, tag.start()
    (secrets if depth else told).append(markup[start:])
    return "\n\n".join(told), secrets


def plain(markup: str) -> str:
    markup = _LINK.sub(r"\1", lines(markup))
    if _TAG.search(markup):
        markup = _without_tags(markup)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), markup).replace("\xa0", " ").strip()


def _without_tags(markup: str) -> str:
    # In real HTML a line end is a space, but a text with only a bold word in it keeps its lines.
    flows = re.search(rf"<(?:{_PARAGRAPHS}|{_LINES}|br)[\s/>]", markup, re.IGNORECASE)
    pieces = _TAG.split(markup) + ["", ""]  # noqa: RUF005
    text, hidden, breaks, bullet = [], False, 0, ""
    for words, closing, tag in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if not hidden and (words.strip() or not breaks):
            text += ["\n" * min(breaks, 2), bullet, re.sub(r"\s+", " ", words) if flows else words]
            breaks, bullet = 0, ""
        tag = (tag or "").lower()
        if tag in ("script", "style"):
            hidden = not closing
        elif tag == "br":
            breaks += 1
        elif tag in ("td", "th") and closing:
            text.append(" ")
        elif re.fullmatch(_LINES, tag):
            breaks, bullet = max(breaks, 1), "- " if tag == "li" and not closing else bullet
        elif re.fullmatch(_PARAGRAPHS, tag) and not bullet:
            breaks = 2
    return "\n".join(" ".join(line.split()) for line in "".join(text).split("\n"))
