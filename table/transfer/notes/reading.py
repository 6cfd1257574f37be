"""Reads a drop's notes into pages, all of them hidden."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import unquote

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets import asides, schema
from sheets.decoding import decode
from sheets.inputs import MAX_NAME, MAX_TEXT, Refusal
from sheets.matching import name_key, sort_key
from sheets.models import Campaign, Portrait
from sheets.records.long_jobs import giving_way
from sheets.schema import shown
from table.models import Illustration, Note
from table.transfer.files import Member
from table.transfer.kinds import Entry, Kind
from table.transfer.long_pages import filled
from table.transfer.notes import markup
from table.transfer.notes.front_matter import FrontMatter
from table.transfer.notes.naming import FileNames
from table.transfer.notes.vault import one_line
from table.transfer.pictures import Pictures
from table.transfer.progress import Step, step
from table.transfer.remarks import Remark, about

COVERS = ("picture", "portrait", "cover", "image", "banner")
KINDS = {
    "person": "person npc character pc персонаж нип нпс",
    "place": "place location settlement city region место локация город",
    "thing": "thing item artifact вещь предмет артефакт",
    "faction": "faction organization organisation фракция организация",
    "lore": "lore",
}
_LONE_PICTURE = re.compile(r"\s*!\[\[([^|\]]+)(\|[0-9x]+)?\]\]\s*")
_ATTACHMENT = re.compile(r".+\.(pdf|mp[34]|wav|ogg|m4a|flac|webm|mov|canvas|base|excalidraw)(#.*)?", re.IGNORECASE)


class Notes(Kind):
    key, label, model, same = "markdown", gettext_lazy("Pages from notes"), Note, ("name", "group")

    def __init__(self, campaign: Campaign, pictures: Pictures) -> None:
        super().__init__(campaign)
        self._pictures, self._file_names = pictures, FileNames()
        self._by_path: dict[str, str] = {}

    def existing(self) -> Any:
        """Leave out a player's own pages, which are not the GM's to know of."""
        return super().existing().exclude(Note.kept_from(None))

    def read(self, notes: dict[Member, str], warnings: list[tuple[str, str]]) -> Iterator[Step]:
        """Read these files, each given with its group. Each warning goes with the name of its file."""
        for member, group in notes.items():
            path = "/".join(filter(None, [group.replace(" / ", "/"), _stem(member)]))
            self._by_path[name_key(posixpath.normpath(member.path))] = path
        for done, (member, group) in enumerate(giving_way(notes.items())):
            if done % 50 == 0:
                yield step(_("Reading the notes: %(done)s of %(total)s"), done, len(notes), 0, 10)
            own: list[str] = []
            try:
                self.found += self._entries(member, group, own)
            except Refusal as refusal:
                own = [Remark(str(refusal), _("These files could not be read, and are left out."))]
            warnings += [(shown(member.path.name), each) for each in own]

    def _entries(self, member: Member, group: str, warnings: list[str]) -> list[Entry]:
        data = member.read()
        front = FrontMatter(schema.storable(decode(data, warnings)) if data else "")
        if "excalidraw-plugin" in front:
            raise Refusal(_("This is a drawing. Export it as a picture."))
        own = front.take("gloaming") == ["page"]
        held: dict[str, Portrait] = {}
        picture = partial(self._picture, member, held, warnings)
        text, gm_text = (
            markup.repointed(each, picture, partial(self._note, member), own=own)
            for each in (markup.own_parts if own else markup.foreign_parts)(front.body)
        )
        cover = self._cover(member, front, warnings)
        if not own:
            text = _without_title(text, _stem(member))
        first, _end, rest = text.partition("\n")
        if not (own or cover) and (lone := _LONE_PICTURE.fullmatch(first)) and lone[1] in held:
            cover, text = held[lone[1]], rest.lstrip("\n")  # The page's own picture can go on the stage.
        page = Note(campaign=self.campaign, group=group, picture=cover)
        _fill(page, front, _stem(member), own=own)
        if len(page.properties) > MAX_TEXT:
            gm_text, page.properties = f"{gm_text}\n\n{page.properties}".lstrip("\n"), ""
        cause = _("Of what a note embeds, only pictures and other notes come in.")
        links = asides.links_in(f"{text}\n{gm_text}")
        warnings += [
            about(shown(each.name), cause) for each in links if each.embeds and _ATTACHMENT.fullmatch(each.name)
        ]
        return [_entry(each, held) for each in filled(page, text, gm_text, warnings)]

    def _picture(self, note: Member, held: dict[str, Portrait], warnings: list[str], path: str) -> str:
        """Take a picture that a note shows, and give the name that it will go by."""
        if not (row := self._pictures.take(path, warnings, near=note.path)):
            return ""
        stem = "picture" if path.startswith("data:") else posixpath.splitext(posixpath.basename(unquote(path)))[0]
        held[name := self._file_names.of_picture(stem, id(row))] = row
        return name

    def _note(self, source: Member, address: str) -> str:
        """Give the name by which a link leads to the note at this address, if it is one of the drop's."""
        path, mark, heading = (schema.storable(unquote(each)) for each in address.partition("#"))
        if not path:
            return ""
        for folder in source.path.parents:
            for ending in ("", ".md"):
                found = self._by_path.get(name_key(posixpath.normpath(f"{folder}/{path.lstrip('/')}{ending}")))
                if found and re.fullmatch(asides.NAME, name := f"{found}{mark}{heading}"):
                    return name
        is_a_note = path.lower().endswith(".md") and re.fullmatch(asides.NAME, path + heading)
        return f"{posixpath.basename(path)[:-3]}{mark}{heading}" if is_a_note else ""

    def _cover(self, note: Member, front: FrontMatter, warnings: list[str]) -> Portrait | None:
        for key in COVERS:
            path = re.sub(r"^!?\[\[|(\|.*)?\]\]$", "", front.value(key))
            if (
                asides.is_picture(path)
                and "://" not in path
                and (row := self._pictures.take(path, warnings, near=note.path))
            ):
                front.take(key)
                return row
        return None


def _stem(member: Member) -> str:
    return one_line(member.path.stem)


def _without_title(text: str, name: str) -> str:
    """Drop a first heading that only repeats the page's name."""
    first, _end, rest = text.partition("\n")
    return rest.lstrip("\n") if first.startswith("# ") and name_key(first[2:]) == name_key(name) else text


def _fill(page: Note, front: FrontMatter, stem: str, *, own: bool) -> None:
    """Name a page after its file, or by its title where the file's name is only a form of that."""
    title, aliases = one_line(front.value("title")), []
    if title and (own or not stem or (title != stem and sort_key(title) == sort_key(stem))):
        page.name = front.take("title")[0].replace("\n", " ") if own else title
    elif title and not re.search("{{|<%", title):  # A template's blank.
        aliases.append(title)
    page.name = schema.storable(page.name or stem or _("Unnamed"))[:MAX_NAME]
    for key in ("aliases", "alias"):
        commas = "\n" if front.is_a_list(key) else "[\n,]"
        aliases += [each for value in front.take(key) for each in re.split(commas, value)]
    aliases += [] if own else [stem]
    others = (each for each in map(one_line, aliases) if each and (own or name_key(each) != name_key(page.name)))
    page.aliases = "\n".join(dict.fromkeys(others))[:MAX_TEXT]
    if own:
        page.group = schema.storable(next(iter(front.take("group")), page.group)).replace("\n", " ")[:MAX_NAME]
        page.pinned = front.take("pinned") == ["true"]
    labels = (each for key in ("kind", "type", "tags") for each in front.values(key))
    said = [schema.keyword(part) for each in labels for part in each.split("/")]  # A tag may be nested: npc/ally.
    page.kind = next(
        (kind for word in said for kind, words in KINDS.items() if word.lstrip("#") in words.split()), "lore"
    )
    if front.value("kind") in KINDS:
        front.take("kind")
    page.properties = front.rest


def _entry(page: Note, held: dict[str, Portrait]) -> Entry:
    names = held.keys() & {link.name for text in (page.text, page.gm_text) for link in asides.links_in(text)}
    placed = [Illustration(note=page, name=name, picture=held[name]) for name in sorted(names)]
    return Entry([page, *filter(None, [page.picture]), *(held[each.name] for each in placed), *placed])
