"""Foundry's own marks in a text, `[[/r 2d6]]{label}` and `@Type[target]{label}`, as Gloaming writes them."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from django.utils.translation import gettext as _

from rules import inline
from sheets.terms import phrase

LINK = "Link"  # The type that `links.resolve` gives to a link that leads somewhere here. Its target is percent-encoded.
MARK = re.compile(
    r"(?:\[\[(?P<roll>(?:[^\[\]\n]|\[[^\[\]\n]{0,100}\]){1,400})\]\]"
    r"|@(?P<type>[A-Z][A-Za-z]{1,20})\[(?P<target>[^\[\]]{0,2000})\])(?:\{(?P<label>[^{}]{0,1000})\})?"
)
DAMAGE = re.compile(r"@RollDmg\[\s*(halfLevel|level)?([^\[\]]{0,60})\]", re.IGNORECASE)
DOCUMENTS = ("UUID", "Embed", "Compendium", "Actor", "Item", "JournalEntry", "RollTable", "Scene", "Macro", "Playlist")

_ID = re.compile(r"[A-Za-z0-9]{16}")


def rewritten(text: str, escape: Callable[[str], str] = str, *, links: bool = False) -> str:
    """Rewrite each mark, and pass all other words through `escape`. Without `links`, a link is only its words."""
    pieces, done = [], 0
    for found in MARK.finditer(text):
        pieces += [escape(text[done : found.start()]), _mark(found, escape, links)]
        done = found.end()
    return "".join([*pieces, escape(text[done:])])


def _mark(found: re.Match[str], escape: Callable[[str], str], links: bool) -> str:
    label = " ".join((found["label"] or "").split())
    if found["roll"]:
        return _roll(found, label, escape)
    if found["type"] == LINK and links:
        name, words = unquote(found["target"]), bare(label)
        return f"[[{name}]]" if words in ("", name) else f"[[{name}|{words}]]"
    if damage := DAMAGE.match(found[0]):
        return escape(" ".join(filter(None, [label, spelt_out(damage)])))
    if found["type"] in DOCUMENTS:
        return escape(label or named_in(found["type"], found["target"]) or _("(a lost link)"))
    return escape(label or found["target"])


def bare(words: str) -> str:
    """Make words fit to stand between double brackets."""
    return re.sub(r"%{2,}", "%", words.translate(str.maketrans("[]|", "()/")))


def _roll(found: re.Match[str], label: str, escape: Callable[[str], str]) -> str:
    written = re.sub(r"^\s*/\w+", "", found["roll"])
    command = written != found["roll"]
    # In Foundry a d66 is one die, and x explodes.
    formula = re.sub(r"(?<![\w)])d(44|66|88)\b", r"1d\1", re.sub(r"(d[0-9]+)x(?!\w)", r"\1!", written))
    if roll := inline.read(f"/r {formula.strip()}" if command else formula):
        words = bare(label or roll.label)
        return f"[[{roll.written}|{words}]]" if words else f"[[{roll.written}]]"
    if label:
        return escape(f"{label} ({written.strip()})")
    return escape(written.strip()) if command or "@" in written else found[0]


def spelt_out(damage: re.Match[str]) -> str:
    dice, per = re.sub(r"^(?=d[0-9])", "1", damage[2].strip()), (damage[1] or "").lower()
    sentence = _("%(dice)s per [level]") if per == "level" else _("%(dice)s per two [levels]")
    return phrase(sentence, dice=dice) if per else dice


def named_in(kind: str, target: str) -> str:
    """Give the name in a link that goes by name, as older ones may. One that goes by id has none."""
    if kind in ("UUID", "Embed"):
        return ""
    name = target.partition("#")[0]
    name = name.split(".", 2)[-1] if kind == "Compendium" else name
    return "" if _ID.fullmatch(name.rpartition(".")[2]) else name.strip()
