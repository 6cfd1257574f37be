"""A game session in a screenful of lines, as plain text for a chat or as Markdown."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from sheets.models import Change, Event
from table.between.darkness import Course
from table.between.evening import Evening
from table.entries import describe, roll_of

# When an evening has too much to tell, the later kinds give way.
STORY = ("death", "level", "create", "down", "miracle", "handout", "tier", "fight_over", "day", "rest")
OF_SOMEONE = ("level", "create", "miracle")
AWARDS = ("xp", "dominion")
VITALS = ("hp", "hearts")
MAX_STORY, MAX_MOMENTS, MAX_SAID, MAX_NAMES, MAX_PARTY, MAX_LINE = 12, 5, 3, 6, 12, 200


@dataclass(frozen=True)
class Line:
    lead: str
    text: str
    tone: str = ""


@dataclass(frozen=True)
class Part:
    heading: str
    lines: list[Line]
    left_out: int = 0

    @property
    def more(self) -> str:
        text = ngettext("and %(count)s more in the log", "and %(count)s more in the log", self.left_out)
        return text % {"count": self.left_out} if self.left_out else ""


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _line(lead: str, *parts: str, tone: str = "") -> Line:
    return Line(_one_line(lead), " · ".join(Truncator(_one_line(part)).chars(MAX_LINE) for part in parts if part), tone)


def _names(names: list[str]) -> str:
    return ", ".join(names[:MAX_NAMES]) + (", …" if len(names) > MAX_NAMES else "")


def escaped(text: str) -> str:
    """One line that Markdown shows as it is, even at the start of a list item."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$]", r"\\\g<0>", _one_line(text))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", text)


def _rarity(event: Event) -> int:
    """How much a roll deserves retelling. Most get 0."""
    roll, first = event.roll, (event.data.get("dice") or [{}])[0]
    if event.data["what"] == "door":
        return 4
    if roll.applied and not roll.answers.get("danger", {}).get("holds", True):
        return 3
    if roll.answers.get("price") and roll.succeeded:
        return 3 if roll.answers.get("note") else 1
    natural = first.get("sides") == 20 and first["face"] in (1, 20) and event.data["what"] != "free"
    return 2 if roll.bought or natural else 0


class Recap:
    def __init__(self, evening: Evening) -> None:
        self.evening, self.words, self.course = evening, evening.words, Course.of(evening)
        self.title = _("Game session %(number)s") % {"number": evening.session.number}
        self._events = [event for event in evening.events if event.kind != "undo"]
        self._rolls = [event for event in self._events if (roll := roll_of(event)) and not roll.voided]

    @property
    def facts(self) -> list[Line]:
        foes = dict.fromkeys(filter(None, (each.data.get("foe") or each.data.get("against") for each in self._rolls)))
        lines = [
            _line(_("At the table"), ", ".join(self.evening.session.attendance)),
            _line(_("Against"), _names(list(foes))),
            _line(str(self.words["darkness"]), self.course.summary) if self.course else _line(""),
        ]
        return [line for line in lines if line.text]

    def _happenings(self) -> Iterator[tuple[str, Line]]:
        for event in [*self._events, *(each for each in self.evening.afterwards if each.kind == "level")]:
            if event.kind in STORY and event.kind != "tier":
                entry = describe(event, self.words)
                who = entry.who if event.kind in OF_SOMEONE else ""
                yield event.kind, _line(who, entry.title, event.data.get("word", ""), entry.quote)
            if event.data.get("what") == "door" and (roll := roll_of(event)) and roll.failed:
                yield "death", _line(event.subject, _("Death"), tone="failure")
            if "tier" in event.data:
                yield "tier", _line("", describe(event, self.words).tier, event.data.get("reason", ""))
            for move in event.data.get("moves", ()):
                if move["what"] in VITALS and move["new"] == 0:
                    yield "down", _line(move["who"], pgettext("at 0 hit points", "Down"), tone="failure")

    def _story(self) -> Part:
        every = list(self._happenings())
        kept = sorted(range(len(every)), key=lambda place: STORY.index(every[place][0]))[:MAX_STORY]
        return Part(_("What happened"), [every[place][1] for place in sorted(kept)], len(every) - len(kept))

    def _moments(self) -> Part:
        rare = sorted(filter(_rarity, self._rolls), key=_rarity, reverse=True)
        lines = []
        for event in sorted(rare[:MAX_MOMENTS], key=lambda event: event.seq):
            entry = describe(event, self.words)
            notes = [note for note in entry.notes if note != _("real dice")]
            lines.append(_line(entry.who, entry.title, entry.verdict, *notes, entry.quote, tone=entry.tone))
        return Part(_("Rolls to remember"), lines, len(rare) - len(lines))

    def _said(self) -> Part:
        said = [event for event in self._events if event.kind == "say"]
        lines = [_line(event.subject or event.author, event.data["text"]) for event in said[-MAX_SAID:]]
        return Part(_("Said at the table"), lines, len(said) - len(lines))

    def _awards(self) -> list[tuple[Any, ...]]:
        """From changes, as a move has only a name, and two heroes may share one."""
        events = [event for event in [*self._events, *self.evening.afterwards] if "moves" in event.data]
        found = Change.objects.filter(event__in=events, model="hero", field__in=AWARDS)
        return list(found.values_list("character", "character__name", "field", "old", "new"))

    def _party(self) -> Part:
        names: dict[int | None, str] = {}
        outcomes: defaultdict[int | None, list[bool]] = defaultdict(list)
        gifts: defaultdict[int | None, Counter[str]] = defaultdict(Counter)
        awards: defaultdict[int | None, Counter[str]] = defaultdict(Counter)
        for event in self._rolls:
            if event.subject and event.roll.outcome in ("success", "failure"):
                names[event.character_id] = event.subject
                outcomes[event.character_id].append(event.roll.succeeded)
        for event in self._events:
            if event.kind == "gift":
                names[event.character_id] = event.subject
                gifts[event.character_id][event.data["name"]] += 1
        for pk, name, what, old, new in self._awards():
            names.setdefault(pk, name)
            awards[pk][what] += new - old
        lines = []
        for pk, name in names.items():
            score = {"successes": sum(outcomes[pk]), "rolls": len(outcomes[pk])}
            used = _names([gift for gift, _times in gifts[pk].most_common()])
            parts = [
                _("successful rolls %(successes)s of %(rolls)s") % score if outcomes[pk] else "",
                used and f"{self.words['gifts']}: {used}",
                *(f"{self.words[what]} {by:+}".replace(" -", " −") for what, by in awards[pk].items() if by),
            ]
            lines += [_line(name, *parts)] if any(parts) else []
        return Part(_("The party"), lines[:MAX_PARTY], len(lines[MAX_PARTY:]))

    @cached_property
    def parts(self) -> list[Part]:
        return [part for part in (self._story(), self._moments(), self._said(), self._party()) if part.lines]

    @property
    def caveat(self) -> str:
        text = _("This game session is very long, so only its latest entries are told: %(count)s.")
        return text % {"count": len(self.evening.events)} if self.evening.is_cut else ""

    def _write(self, clean: Callable[[str], str], heading: str, bullet: str, bold: str) -> str:
        def item(line: Line) -> str:
            return f"{bullet} " + (f"{bold}{clean(line.lead)}{bold}: " if line.lead else "") + clean(line.text)

        blocks = [f"{heading and heading + ' '}{clean(f'{self.evening.campaign.name} · {self.title}')}"]
        blocks.append("\n".join(map(item, self.facts)))
        for part in self.parts:
            items = map(item, [*part.lines, *([Line("", part.more)] if part.more else [])])
            title = f"{heading * 2} {part.heading}\n" if heading else part.heading
            blocks.append("\n".join([title, *items]))
        return "\n\n".join(filter(None, [*blocks, self.caveat])) + "\n"

    @property
    def text(self) -> str:
        return self._write(_one_line, heading="", bullet="•", bold="")

    @property
    def markdown(self) -> str:
        return self._write(escaped, heading="#", bullet="-", bold="**")
