"""Read many files into unsaved rows, by kind; take the GM's answers; and save what they chose."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import Self

from django.conf import settings

from sheets.models import Campaign
from sheets.records.journal import Pen
from sheets.systems import SYSTEMS
from table.transfer import questions, remarks
from table.transfer.files import Member, gather
from table.transfer.foundry.manifests import Manifests
from table.transfer.foundry.ownership import is_played
from table.transfer.foundry.readers import Source
from table.transfer.kinds import Kind, Plan, ensure_open
from table.transfer.notes import vault
from table.transfer.notes.reading import Notes
from table.transfer.pictures import Pictures
from table.transfer.progress import Step
from table.transfer.questions import Candidate, Question
from table.transfer.sorting import Sorter


class Drop:
    """The files that a GM gave at once. Go through `read()` for a preview; to import, `decide`, `prepare` and `save`.

    Its files stay open until the `with` block ends.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._warnings: list[tuple[str, str]] = []
        self._open = ExitStack()
        self.pictures = Pictures(campaign)
        self._notes = Notes(campaign, self.pictures)
        self._sorter = Sorter(campaign, self.pictures, self._warnings)
        self.questions: list[Question] = []
        self.candidates: list[Candidate] = []
        self.chosen: list[Kind] = []
        self.agreed: list[Question] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._open.close()

    @property
    def kinds(self) -> list[Kind]:
        return [kind for kind in (*self._sorter.readers, self._notes, *self._sorter.of_packs) if kind.found]

    @property
    def notice(self) -> str:
        return self._sorter.notice

    @property
    def is_a_pack(self) -> bool:
        return not any(reader.found for reader in (*self._sorter.readers, self._notes))

    @property
    def is_from_foundry(self) -> bool:
        return any(reader.found for reader in self._sorter.readers)

    @property
    def causes(self) -> list[remarks.Cause]:
        settled = {cause for each in self.agreed for cause in each.settles}
        return remarks.by_cause(each for each in self._warnings if getattr(each[1], "cause", each[1]) not in settled)

    def read(self, given: Iterable[Member]) -> Iterator[Step]:
        ensure_open(self.campaign)
        warnings: list[str] = []
        members = gather(given, warnings, self._open)
        self._warnings += [("", warning) for warning in warnings]
        self.pictures.offer(each for each in members if each.is_picture)
        notes, others = vault.split(members)
        yield from self._notes.read(notes, self._warnings)
        self._ask((yield from self._sorter.read(others, Manifests(each for each in members if each.is_manifest))))

    def decide(self, kinds: Collection[str], yes: Collection[str] | None = None, offered: Collection[str] = ()) -> None:
        """Take the GM's ticks: the keys of kinds, of questions and of candidates.

        With no `yes`, the answers are the preview's own, but for those that would show more than Foundry did.
        """
        self.chosen = [kind for kind in self.kinds if kind.key in kinds]
        asked = [each for each in self.questions if not each.about or each.about in kinds]
        self.agreed = [each for each in asked if (each.ticked and not each.shows if yes is None else each.key in yes)]
        for each in self.candidates if yes is not None else ():
            each.character.hidden = each.key not in offered

    def prepare(self, *, skip: bool) -> Iterator[Step]:
        """Shrink the pictures of what will be saved. It is slow, so it comes before the campaign's lock."""
        warnings: list[str] = []
        plan = Plan(self.campaign, self.chosen, skip=skip)
        plan.check()
        if any(each.key == questions.PICTURES for each in self.agreed):
            spool = self._open.enter_context(TemporaryFile(dir=settings.GLOAMING_DATA))  # noqa: SIM115
            yield from self.pictures.prepare(plan.pictures, spool, warnings)
        self._warnings += [("", warning) for warning in warnings]

    def save(self, pen: Pen, *, skip: bool) -> Plan:
        for question in self.agreed:
            question.apply(pen)
        plan = Plan(pen.campaign, self.chosen, skip=skip)
        self.pictures.save(plan.pictures)
        plan.save(pen)
        return plan

    def _ask(self, sources: list[Source]) -> None:
        self.questions = [
            *questions.about_pictures(len(self.pictures.used)),
            *SYSTEMS[self.campaign.system].importer.questions(self.campaign, sources),
        ]
        if not self.campaign.solo:
            self.questions += questions.about_library(self._sorter.readers)
            characters = self._sorter.readers[0].found
            own = set(map(id, characters))
            for source in sources:
                if source.entry and id(source.entry) in own:
                    source.entry.was_open = is_played(source.raw, self._sorter.gms)
            self.candidates = questions.candidates(characters)
        self.agreed = [each for each in self.questions if each.ticked]
