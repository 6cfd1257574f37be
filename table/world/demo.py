"""A corner of a world, for the demos."""

from sheets.models import Character
from sheets.records import rows
from sheets.records.journal import Pen
from table import demo
from table.models import Note


def write(pen: Pen, group: str, *pages: tuple[str, str, str, str]) -> None:
    """Each is a kind, a title, a text and the GM's part. All are shared, and the first is pinned."""
    for place, (kind, name, text, gm_text) in enumerate(pages):
        told = {"kind": kind, "name": name, "text": text, "gm_text": gm_text}
        rows.add(pen, Note(campaign=pen.campaign, group=group, shared=True, pinned=not place, **told))


def keep_a_journal(pen: Pen, character: Character, name: str, text: str) -> None:
    with demo.as_player(pen, character):
        rows.add(pen, Note(campaign=pen.campaign, author=pen.seat, shared=True, name=name, text=text))
