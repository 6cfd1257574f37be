"""A game session in a screenful of lines, as plain text for a chat or as Markdown."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sheets import spoilers
from table.models import Clock
from table.recaps.highlights import Bullet, Highlights, Mention, one_line, some_of

MAX_STORY, MAX_ROLLS, MAX_SAID, MAX_PARTY = 12, 5, 3, 12


@dataclass(frozen=True)
class Section:
    heading: str
    bullets: list[Bullet]
    left_out: int = 0

    @property
    def more(self) -> str:
        text = ngettext("and %(count)s more in the log", "and %(count)s more in the log", self.left_out)
        return text % {"count": self.left_out} if self.left_out else ""


def escaped(text: str) -> str:
    """One line that Markdown shows as it is, even at the start of a list item."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$]", r"\\\g<0>", one_line(text))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", text)


class Recap:
    def __init__(self, highlights: Highlights) -> None:
        self.highlights, self.evening = highlights, highlights.evening
        self.title = _("Game session %(number)s") % {"number": self.evening.session.number}

    @property
    def foreword(self) -> list[str]:
        """The GM's own words, a paragraph for each line. Not even the GM's copy has a draft: it is for the group."""
        return [line for line in self.evening.session.shared_recap.splitlines() if line.strip()]

    @property
    def foreword_html(self) -> SafeString:
        """The same with its spoilers covered. A chat gets their bars, by which it covers them itself."""
        lines = spoilers.mark("\n".join(self.foreword)).splitlines()
        return mark_safe(spoilers.with_controls(spoilers.cover(format_html_join("", "<p>{}</p>", zip(lines)))))

    @cached_property
    def facts(self) -> list[Bullet]:
        clocks = [f"{seen.name} {seen.filled}/{seen.size}" for _began, seen in self.evening.on_display(Clock, "shown")]
        shown = [each.data["name"] for each in self.evening.events if each.kind == "stage" and "name" in each.data]
        bullets = [
            Bullet(_("At the table"), one_line(", ".join(self.evening.attendance))),
            *self.highlights.facts(),
            Bullet.of(_("On the stage"), some_of(list(dict.fromkeys(shown)))),
            Bullet.of(_("Clocks"), some_of(clocks)),
        ]
        return [bullet for bullet in bullets if bullet.text]

    def _story(self) -> Section:
        every = sorted(
            self.highlights.happenings(), key=lambda each: (self.highlights.story.index(each.kind), each.seq)
        )
        kept = sorted(every[:MAX_STORY], key=lambda each: each.seq)
        return Section(_("What happened"), [each.bullet for each in kept], len(every) - len(kept))

    def _rolls(self) -> Section:
        rare = sorted(self.highlights.rare_rolls(), key=lambda each: (-each.rarity, each.seq))
        once: dict[Bullet, int] = {}
        for each in rare:
            once.setdefault(each.bullet, each.seq)
        bullets = sorted(list(once)[:MAX_ROLLS], key=once.__getitem__)
        return Section(_("Rolls to remember"), bullets, len(rare) - len(bullets))

    def _said(self) -> Section:
        said = [event for event in self.evening.events if event.kind == "say"]
        bullets = [Bullet.of(event.subject or event.author, event.data["text"]) for event in said[-MAX_SAID:]]
        return Section(_("Said at the table"), bullets, len(said) - len(bullets))

    def _scores(self) -> Iterator[Mention]:
        attempts = defaultdict(list)
        for attempt in self.highlights.attempts():
            attempts[attempt.character_id].append(attempt)
        for pk, own in attempts.items():
            score = {"successes": sum(each.succeeded for each in own), "rolls": len(own)}
            yield Mention(pk, own[-1].name, _("successful rolls %(successes)s of %(rolls)s") % score)

    def _party(self) -> Section:
        mentions: defaultdict[int | None, list[Mention]] = defaultdict(list)
        for mention in [*self._scores(), *self.highlights.mentions()]:
            mentions[mention.character_id].append(mention)
        bullets = [Bullet.of(own[0].name, *(mention.text for mention in own)) for own in mentions.values()]
        return Section(_("The party"), bullets[:MAX_PARTY], len(bullets[MAX_PARTY:]))

    @cached_property
    def sections(self) -> list[Section]:
        return [each for each in (self._story(), self._rolls(), self._said(), self._party()) if each.bullets]

    @property
    def caveat(self) -> str:
        text = _("This game session is very long, so only its latest entries are told: %(count)s.")
        return text % {"count": len(self.evening.events)} if self.evening.is_cut else ""

    def _write(self, clean: Callable[[str], str], heading: str, mark: str, bold: str) -> str:
        def item(bullet: Bullet) -> str:
            return f"{mark} " + (f"{bold}{clean(bullet.lead)}{bold}: " if bullet.lead else "") + clean(bullet.text)

        blocks = [f"{heading and heading + ' '}{clean(f'{self.evening.campaign.name} · {self.title}')}"]
        blocks += map(clean, self.foreword)
        blocks.append("\n".join(map(item, self.facts)))
        for section in self.sections:
            items = map(item, [*section.bullets, *([Bullet("", section.more)] if section.more else [])])
            title = f"{heading * 2} {section.heading}\n" if heading else section.heading
            blocks.append("\n".join([title, *items]))
        return "\n\n".join(filter(None, [*blocks, self.caveat])) + "\n"

    @property
    def text(self) -> str:
        return self._write(one_line, heading="", mark="•", bold="")

    @property
    def markdown(self) -> str:
        return self._write(escaped, heading="#", mark="-", bold="**")
