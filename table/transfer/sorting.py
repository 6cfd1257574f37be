"""Open a drop's JSON files and databases, and hand each document to the reader that takes it."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from sheets import schema
from sheets.inputs import Refusal
from sheets.models import Campaign, Character
from sheets.records.long_jobs import giving_way
from sheets.schema import shown
from sheets.systems import SYSTEMS
from sheets.terms import phrase
from table.models import Note, Opponent
from table.transfer import foundry
from table.transfer.characters import CharacterReader
from table.transfer.files import Member
from table.transfer.foundry import storage
from table.transfer.foundry.block import Block
from table.transfer.foundry.documents import UNTYPED, group_of, is_folder, is_item, type_of, unpacked
from table.transfer.foundry.links import Links
from table.transfer.foundry.manifests import Manifests
from table.transfer.foundry.ownership import Copy, game_masters, settle
from table.transfer.foundry.pages import merge_small_groups
from table.transfer.foundry.readers import Reader, Source, Tables
from table.transfer.kinds import Entry, Kind
from table.transfer.packs.importing import kinds_in
from table.transfer.packs.reading import Pack
from table.transfer.pictures import Pictures
from table.transfer.progress import Step, step
from table.transfer.remarks import Remark

MAX_DOCUMENTS = 20_000


def readers_of(campaign: Campaign) -> list[Reader]:
    return [each(campaign) for each in (CharacterReader, *SYSTEMS[campaign.system].importer.readers, Tables)]


class Sorter:
    """Go through `read()`, and then look at `readers` and `of_packs`. Each warning goes with its document's name."""

    def __init__(self, campaign: Campaign, pictures: Pictures, warnings: list[tuple[str, str]]) -> None:
        self.campaign, self.pictures, self._warnings = campaign, pictures, warnings
        self.readers = readers_of(campaign)
        self.of_packs: list[Kind] = []
        self.notice = ""  # Why most of it cannot come in.
        self.gms: set[str] = set()  # The ids of Foundry's users who may be GMs.

    def read(self, files: list[Member], manifests: Manifests) -> Generator[Step, None, list[Source]]:
        copies = yield from self._documents(files)
        self.gms = game_masters(each.raw for each in giving_way(copies))
        sources = self._sources(copies, manifests)
        self._check_system(sources)
        yield from self._take_all(sources)
        return [source for source, _system in sources]

    def _sources(self, copies: list[Copy], manifests: Manifests) -> list[tuple[Source, str]]:
        """Make a source of each document but the folders, and say which Foundry system it is for, if that is known."""
        folders = {str(each.raw.get("_id")): each.raw for each in reversed(copies) if is_folder(each.raw)}
        documents = [each for each in copies if not is_folder(each.raw)]
        by_id = {own: each for each in reversed(documents) if (own := foundry.id_of(each.raw))}
        links, found = Links(), []
        for copy in documents:
            source = Source(copy.raw, type_of(copy.raw), group_of(copy.raw, folders), by_id, copy.shown)
            source.pictures, source.was_open = self.pictures, manifests.opens_to_players(copy.place)
            found.append((source, system := _system_of(source) or manifests.system_of(copy.place)))
            reader = self._reader_of(source, system)
            linkable = reader is not None and issubclass(reader.model, Note | Character | Opponent)
            links.add(copy, foundry.id_of(copy.raw), linkable=linkable)
        for copy, (source, _system) in giving_way(zip(documents, found, strict=True)):
            if "gloaming" not in copy.raw:
                links.resolve(copy, foundry.id_of(copy.raw), source.warnings)
        return found

    def _check_system(self, sources: list[tuple[Source, str]]) -> None:
        """Refuse a world of Gloaming's other system. Of any other, say that only journals and tables can come."""
        bound = [(each, system) for each, system in sources if each.type not in UNTYPED.values()]
        theirs = Counter(system for source, system in bound if self._is_foreign(source, system))
        known = {kind.lower() for reader in self.readers for kind in reader.types}
        ours = (system or "gloaming" in each.raw or each.type.lower() in known for each, system in bound)
        if not theirs or sum(map(bool, ours)) > theirs.total():
            return
        name = theirs.most_common(1)[0][0]
        names = {"theirs": name, "ours": SYSTEMS[self.campaign.system].name}
        if other := next((each for each in SYSTEMS.values() if each.importer.foundry_id == name), None):
            message = _(
                "These files are for %(theirs)s, but this campaign plays %(ours)s. Import them into a campaign of "
                "that system. To bring only their journal here, choose the world's folder “data/journal”."
            )
            raise Refusal(message % (names | {"theirs": other.name}))
        message = _(
            "These files are from the Foundry system “%(theirs)s”, but this campaign plays %(ours)s. "
            "Only journal entries and tables can come in from it."
        )
        self.notice = message % names

    def _take_all(self, sources: list[tuple[Source, str]]) -> Iterator[Step]:
        left: Counter[str] = Counter()
        for done, (source, system) in enumerate(giving_way(sources)):
            if done % 50 == 0:
                yield step(_("Checking what they hold: %(done)s of %(total)s"), done, len(sources), 10, 30)
            if source.type == "gloaming pack":  # A mistake in one stops the whole drop.
                self.of_packs += kinds_in(pack := Pack(source.raw), self.campaign)
                self._warnings += [("", warning) for warning in pack.warnings]
            elif reader := self._reader_of(source, system):
                self._take(reader, source)
            else:
                left[f"{source.type} · {system}" if self._is_foreign(source, system) else source.type] += 1
        for reader in self.readers:
            reader.glean([source for source, _system in sources if source.entry])
        merge_small_groups([each.rows[0] for reader in self.readers if reader.model is Note for each in reader.found])
        cause = _("Gloaming has no place for these types of document, so they are left out.")
        self._warnings += [(f"{name}: {count}", cause) for name, count in left.most_common()]

    def _documents(self, wanted: list[Member]) -> Generator[Step, None, list[Copy]]:
        places = defaultdict(list)
        for member in wanted:
            places[(member.path.parent, 0) if member.is_leveldb else (member.path, id(member))].append(member)
        copies: list[Copy] = []
        for done, ((path, _which), files) in enumerate(giving_way(places.items())):
            if done % 50 == 0 or files[0].is_leveldb:
                yield step(_("Reading the files: %(done)s of %(total)s"), done, len(places), 0, 10)
            copies += (replace(each, place=path) for each in self._opened(shown(path.name) or "LevelDB", files))
        if len(copies := settle(copies)) > MAX_DOCUMENTS:
            raise Refusal(_("There are too many documents: the limit is %(limit)s.") % {"limit": MAX_DOCUMENTS})
        return copies

    def _opened(self, name: str, files: list[Member]) -> list[Copy]:
        warnings: list[str] = []
        unread = _("These files could not be read, and are left out.")
        try:
            found = storage.in_leveldb(files, warnings) if files[0].is_leveldb else storage.in_file(files[0], warnings)
        except Refusal as refusal:
            found, warnings = [], [Remark(str(refusal), unread)]
        for adventure in [copy for copy in found if type_of(copy.raw) == "Adventure"]:
            found = [*(each for each in found if each is not adventure), *_inside(adventure, warnings)]
        typed = [copy for copy in found if type_of(copy.raw)]
        if len(typed) < len(found):
            foreign = _("This is not a JSON export from Gloaming or Foundry VTT.")
            warnings.append(_("A damaged document was left out.") if typed else Remark(foreign, unread))
        self._warnings += [(name, warning) for warning in warnings]
        return typed

    def _is_foreign(self, source: Source, system: str) -> bool:
        own = SYSTEMS[self.campaign.system].importer.foundry_id
        return system not in ("", own) and source.type not in UNTYPED.values() and "gloaming" not in source.raw

    def _reader_of(self, source: Source, system: str) -> Reader | None:
        """Find a document's reader. Of another system only characters are tried: its types may mean something else."""
        tried = self.readers[: 1 if self._is_foreign(source, system) else None]
        by_type = (each for each in tried if each.takes(source))
        return next(by_type, None) or next((each for each in tried if each.other_items and is_item(source.raw)), None)

    def _take(self, reader: Reader, source: Source) -> None:
        try:
            if notes := source.top.text("flags.gm-notes.notes"):  # A module that many GMs use.
                source.secrets.append(notes)
            rows = [*reader.rows(source), *source.attached]
        except Refusal as refusal:
            source.warnings = [Remark(str(refusal), _("These could not be read, and are left out."))]
        else:
            source.entry = Entry(rows, source.secrets, foundry.id_of(source.raw), source.was_open)
            reader.found.append(source.entry)
            if source.secrets:
                source.warnings.append(phrase(_("Secret sections are moved to the [gm]'s notes.")))
            if foundry.has_effects(source.raw):
                source.warnings.append(_("Foundry's active effects are left out. Set what they changed by hand."))
        self._warnings += [(shown(source.name) or _("Unnamed"), warning) for warning in source.warnings]


def _inside(adventure: Copy, warnings: list[str]) -> list[Copy]:
    if Block(adventure.raw, []).text("description"):
        warnings.append(_("An adventure's own description is left out. What it holds comes in."))
    return [Copy(each, packed=True) for each in unpacked(adventure.raw)]


def _system_of(source: Source) -> str:
    """Give the id of the Foundry system that a document names, or whose character it is."""
    if "gloaming" in source.raw:
        return ""
    actor, importers = foundry.unwrapped(source.raw), (each.importer for each in SYSTEMS.values())
    named = schema.keyword(foundry.system_of(source.raw))
    return named or next((each.foundry_id for each in importers if each.plays(actor)), "")
