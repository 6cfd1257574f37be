"""Making a character from a draft of answers."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from sheets import inputs
from sheets.matching import Query, name_key
from sheets.models import Campaign, Character, Draft, LibraryEntry, Seat
from sheets.records import rows
from sheets.records.journal import Pen

MAX_SUGGESTIONS = 50


def shuffled(items: Sequence[Any]) -> list[Any]:
    return random.sample(items, len(items))


def rarest_first(choices: Iterable[str], used: Iterable[str]) -> list[str]:
    """In a random order, but none comes before another that has been used less."""
    uses = Counter(used)
    return sorted(shuffled(list(choices)), key=lambda choice: uses[choice])


class Creation:
    """One system's questions. Answers are kept as typed, and checked only when the character is made."""

    questions: tuple[str, ...] = ()
    pitch_lists: tuple[str, ...] = ()  # Those that the system's _traits.html shows of a ready-made character.

    def __init__(self, campaign: Campaign, draft: Draft, dealt: Sequence["Creation"] = ()) -> None:
        """A surprise differs from those `dealt` before it into the same party."""
        self.campaign, self.draft, self.dealt = campaign, draft, dealt
        self.answers: dict[str, str] = draft.answers
        self._names: dict[type[LibraryEntry], dict[str, int]] = {}

    def answer(self, typed: Any) -> None:
        for question in ("name", *self.questions):
            if question in typed:
                self.answers[question] = typed[question].replace("\0", "")[: inputs.MAX_TEXT]

    def text(self, question: str, label: Any, *, required: bool = False) -> str:
        try:
            return str(inputs.read(inputs.Text(required=required), self.answers.get(question)))
        except inputs.Refusal as refusal:
            raise inputs.Refusal(f"{label}: {refusal}") from refusal

    def typed(self, question: str) -> str:
        return self.answers.get(question, "").strip()

    def used(self, *questions: str) -> list[str]:
        """What those dealt before have answered."""
        return [other.typed(question) for other in self.dealt for question in questions]

    @property
    def reader(self) -> Seat | None:
        """Whose view of the library is offered. The whole table reads a sheet, so even a GM gets no hidden entry."""
        return self.draft.seat if self.campaign.solo and self.draft.seat_id else None

    def library(self, model: type[LibraryEntry]) -> QuerySet[Any]:
        return model.seen_from(self.campaign, self.reader)

    def names(self, model: type[LibraryEntry]) -> dict[str, int]:
        """Each name in the library, and the id of its entry."""
        if model not in self._names:
            self._names[model] = dict(self.library(model).values_list("name", "pk"))
        return self._names[model]

    def suggestions(self, model: type[LibraryEntry], question: str) -> list[str]:
        query = Query(self.typed(question))
        return sorted(filter(query.matches, self.names(model)), key=query.rank)[:MAX_SUGGESTIONS]

    def entry(self, model: type[LibraryEntry], name: str) -> Any:
        """The library's entry of this name, if there is one."""
        ids = [pk for each, pk in self.names(model).items() if name_key(each) == name_key(name)]
        return self.library(model).filter(pk__in=ids).first()

    def line(self, model: type[LibraryEntry], name: str, character: Character) -> Any:
        """A line for the sheet: the library's of this name, or a bare one."""
        assert model.copied_to
        entry = self.entry(model, name)
        return entry.line_for(character) if entry else model.copied_to(character=character, name=name)

    def fill(self, questions: Sequence[str], choices: Iterable[str]) -> dict[str, str]:
        """Different choices for those of these questions that have no answer."""
        given = {name_key(self.typed(question)) for question in questions}
        left = rarest_first((each for each in choices if name_key(each) not in given), self.used(*questions))
        return dict(zip((question for question in questions if not self.typed(question)), left, strict=False))

    @property
    def pitch(self) -> str:
        """The description of a character that is dealt."""
        return ""

    @property
    def ideas(self) -> dict[str, list[str]]:
        """What the game suggests."""
        return self.campaign.game.suggested

    def steps(self) -> dict[str, Any]:
        """Load what the system's _steps.html shows."""
        self.campaign.settings.load()
        return {"creation": self}

    def sample(self) -> Any:
        """An unsaved sheet for the preview on the game's page, where the system draws one."""
        return None

    def surprise(self) -> dict[str, str]:
        """Legal answers to every question."""
        raise NotImplementedError

    def furnish(self, character: Character) -> None:
        """Save this system's rows for the new character."""
        raise NotImplementedError

    def fill_at_random(self) -> None:
        """What has been answered already stays."""
        taken = self.campaign.characters.filter(hidden=False)
        name = rarest_first(self.ideas["names"], taken.values_list("name", flat=True))[0]
        for question, answer in {"name": name, **self.surprise()}.items():
            if not self.typed(question):
                self.answers[question] = answer

    def _make(self, pen: Pen, **fields: Any) -> Character:
        character = Character(campaign=self.campaign, name=self.text("name", _("Name"), required=True), **fields)
        pen.add(character)
        self.furnish(character)
        return character

    def finish(self, pen: Pen, seat: Seat | None, companion: bool = False, hidden: bool = False) -> Character:
        rows.ensure_room(self.campaign.characters.all())
        character = self._make(pen, seat=seat, companion=companion, hidden=hidden)
        pen.event("create", character, logged=not character.is_ready_made)
        if self.draft.pk:
            self.draft.delete()
        return character

    @classmethod
    def deal_party(cls, pen: Pen, count: int) -> None:
        """Ready-made characters that differ from each other, in one event."""
        rows.ensure_room(pen.campaign.characters.all(), count)
        dealt: list[Creation] = []
        for _place in range(count):
            creation = cls(pen.campaign, Draft(seat=pen.seat), tuple(dealt))
            creation.fill_at_random()
            creation._make(pen, description=creation.pitch)
            dealt.append(creation)
        pen.event("deal", names=[each.typed("name") for each in dealt])
