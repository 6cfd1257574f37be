"""Making a character from a draft of answers."""

import secrets
from collections.abc import Collection, Sequence
from typing import Any

from django.utils.translation import gettext as _

from sheets import inputs
from sheets.models import Campaign, Character, Draft, Seat
from sheets.records import rows
from sheets.records.journal import Pen


def pick(choices: Any, avoid: Collection[str] = ()) -> str:
    """One of a list that is translated as a whole, with its items split by semicolons."""
    items = [item.strip() for item in str(choices).split(";")]
    return secrets.choice([item for item in items if item not in avoid] or items)


def shuffled(items: Sequence[Any]) -> list[Any]:
    return secrets.SystemRandom().sample(items, len(items))


class Creation:
    """One system's questions. Answers are kept as typed, and checked only when the character is made."""

    questions: tuple[str, ...] = ()

    def __init__(self, campaign: Campaign, draft: Draft) -> None:
        self.campaign, self.draft = campaign, draft
        self.answers: dict[str, str] = draft.answers

    def answer(self, typed: Any) -> None:
        for question in ("name", *self.questions):
            if question in typed:
                self.answers[question] = typed[question].replace("\0", "")[: inputs.MAX_TEXT]

    def text(self, question: str, label: Any, *, required: bool = False) -> str:
        try:
            return str(inputs.read(inputs.Words(required=required), self.answers.get(question)))
        except inputs.Refusal as refusal:
            raise inputs.Refusal(f"{label}: {refusal}") from refusal

    def surprise(self) -> dict[str, str]:
        """Legal answers to every question."""
        raise NotImplementedError

    def furnish(self, character: Character) -> None:
        """Save this system's rows for the new character."""
        raise NotImplementedError

    def fill_at_random(self) -> None:
        """What has been answered already stays."""
        names = _(
            "Ash; Briar; Corin; Dara; Esk; Fenn; Ilka; Jory; Kestrel; Lark; Maro; Nessa; Orrin; Rook; Sable; Wren"
        )
        taken = set(self.campaign.characters.values_list("name", flat=True))
        for question, answer in {"name": pick(names, avoid=taken), **self.surprise()}.items():
            if not self.answers.get(question, "").strip():
                self.answers[question] = answer

    def finish(self, pen: Pen, seat: Seat | None) -> Character:
        rows.ensure_room(self.campaign.characters.all())
        character = Character(campaign=self.campaign, seat=seat, name=self.text("name", _("Name"), required=True))
        pen.add(character)
        self.furnish(character)
        pen.event("create", character, logged=seat is not None)
        if self.draft.pk:
            self.draft.delete()
        return character
