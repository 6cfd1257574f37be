"""Write the log as CSV, in the reader's language, as Excel expects it."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import count
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from sheets.characters.party import Party
from sheets.records.long_jobs import giving_way
from sheets.records.viewer import Viewer
from sheets.terms import own_words
from table import entries
from table.transfer.snapshots import pages

_SIGNS = "[=+@＝＋－＠-]"
# An Excel that expects the other separator cuts a row in other places, so those are guarded as well.
_FORMULA = re.compile(rf'^(?=[\s"]*{_SIGNS})|(?<=[,;\t\r\n])(?="*{_SIGNS})')


def inert(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet could see a formula begin."""
    return text if re.fullmatch("-[0-9]+", text) else _FORMULA.sub("'", text)


def _csv(rows: list[list[Any]], language: str) -> str:
    # Excel splits at the list separator of its locale, which is a semicolon where the comma is the decimal mark.
    text = StringIO()
    writer = csv.writer(text, delimiter="," if language.startswith("en") else ";", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([inert(str(cell)) if not isinstance(cell, int) else cell for cell in row] for row in rows)
    return text.getvalue()


def export(viewer: Viewer, language: str) -> Iterator[str]:
    with translation.override(language), own_words(viewer.campaign):
        party = Party(viewer.campaign)
        party.words = {key: str(word) for key, word in party.words.items()}
        heads = [
            _("Number"),
            _("Time (UTC)"),
            _("Game session"),
            _("Who"),
            _("By"),
            _("Entry"),
            _("Result"),
            _("Secrecy"),
        ]
    yield "\ufeff" + _csv([heads], language)  # Without the mark, Excel does not take it for UTF-8.
    events = viewer.events().filter(logged=True, seq__lte=viewer.campaign.seq).select_related("roll")
    numbers = count(1)  # Gaps in the journal's own would count what is kept from this reader.
    for page in pages(events):
        with translation.override(language), own_words(viewer.campaign):
            rows = []
            entries.load_namesakes(page, party)
            for event in giving_way(page):
                event.campaign = viewer.campaign
                entry = entries.in_log(event, party, gm=viewer.is_gm)
                when = [next(numbers), f"{event.created:%Y-%m-%d %H:%M:%S}", event.session or ""]
                rows.append([*when, entry.who, entry.by, entry.text, entry.verdict, entry.secrecy])
            text = _csv(rows, language)
        yield text
