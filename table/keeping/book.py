"""Binds a copy's chapters into one file of a bounded size, with its pictures inside it."""

import re
from collections import Counter
from itertools import count
from typing import Any

from django.db.models.functions import Length
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe

from sheets.models import Character
from sheets.records.long_jobs import giving_way
from table.keeping.assets import assets, data_url
from table.keeping.chapters import Chapter, Chapters
from table.keeping.links import relinked, without_ways_in
from table.keeping.reader import Reader
from table.transfer import characters, embedded

MAX_BYTES = 5_000_000
NOTICE = 30_000  # Bytes kept for the contents, and for saying what was left out.

_PICTURE = re.compile(r'<img [^>]*?src="(/[^"]*/([0-9]+)/)"[^>]*>')


def _size(text: str) -> int:
    return len(text.encode())


def _fill(parts: list[list[Chapter]], room: int) -> None:
    """Give the chapters their pieces. The part that has least goes next, and so within it, so none starves another."""
    turns = giving_way(count())
    while unfinished := [part for part in parts if any(each.wants_more for each in part)]:
        part = min(unfinished, key=lambda part: sum(each.size for each in part))
        room -= min((each for each in part if each.wants_more), key=lambda each: each.size).take(room)
        next(turns)


class Book:
    def __init__(self, reader: Reader, character: Character, theme: str = "") -> None:
        self.reader, self.campaign = reader, reader.campaign
        self.made = timezone.now()
        self._chapters = chapters = Chapters(reader)
        self._recaps, self._world, self._shelves = chapters.recaps(), chapters.world(), chapters.library()
        sheet = chapters.sheet()
        self._context: dict[str, Any] = {
            **chapters.sight.basics,
            **assets(),
            "made": self.made,
            "theme": theme,
            "data": embedded.element(
                characters.export(
                    character, private=reader.private, gm=reader.is_gm, with_asides=reader.reads_asides(character)
                )
            ),
            "sheet_html": mark_safe(self._with_pictures(sheet, {int(pk) for _address, pk in _PICTURE.findall(sheet)})),
            "rules_html": chapters.rules(),
            "recaps": self._recaps,
            "world": self._world,
            "megabytes": MAX_BYTES // 1_000_000,
        }

    def html(self) -> str:
        """The character and the rules are whole, whatever their size. Other texts take the rest, and then pictures."""
        room = MAX_BYTES - NOTICE
        _fill([[self._recaps], [self._world], self._shelves], room - _size(self._draw()))
        fitting, missing = self._choose_pictures(room - _size(self._draw()))
        html = without_ways_in(relinked(self._draw(missing), self.reader, self._chapters.board.links))
        return self._with_pictures(html, fitting)

    def _draw(self, without_pictures: list[str] | None = None) -> str:
        """Say what was left out only once it is known which pictures are."""
        chapters = [] if without_pictures is None else [self._recaps, self._world, *self._shelves]
        left_out = [(each.title, names) for each in chapters if (names := each.left_out)]
        shelves = [each for each in self._shelves if each.pieces]
        context = {"left_out": left_out, "without_pictures": without_pictures, "shelves": shelves}
        return render_to_string("keeping/copy.html", self._context | context)

    def _choose_pictures(self, room: int) -> tuple[set[int], list[str]]:
        """Return the pictures that fit, and the names of the pieces that lose one."""
        pieces = [piece for chapter in (self._world, *self._shelves) for piece in chapter.pieces]
        shown = [(piece.name, int(pk)) for piece in pieces for _address, pk in _PICTURE.findall(piece.html)]
        uses = Counter(pk for _name, pk in shown)
        sizes = dict(self.campaign.portraits.filter(pk__in=list(uses)).values_list("pk", Length("image")))
        fitting = set()
        for pk, times in uses.items():
            if pk in sizes and (cost := (sizes[pk] * 4 // 3 + 4) * times) <= room:  # In base64.
                fitting.add(pk)
                room -= cost
        return fitting, list(dict.fromkeys(name for name, pk in shown if pk not in fitting))

    def _with_pictures(self, html: str, pks: set[int]) -> str:
        images = dict(self.campaign.portraits.filter(pk__in=pks).values_list("pk", "image"))

        def embed(found: re.Match[str]) -> str:
            image = images.get(int(found[2]))
            source = data_url("image/webp", bytes(image or b""))
            return found[0].replace(f'src="{found[1]}"', f'src="{source}"') if image else ""

        return _PICTURE.sub(embed, html)
