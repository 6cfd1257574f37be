"""Damaged lists, workbooks and tables are refused clearly, or are saved, drawn and rolled."""

import csv
import random
import re
import zipfile
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules import dice, inline
from sheets.inputs import Refusal
from sheets.library.shelves import shelves
from sheets.library.sources import Source
from sheets.library.spreadsheet import Spreadsheet
from sheets.models import LibraryTable
from sheets.records.viewer import Viewer
from sheets.tables import Table
from tests.cast import words_of
from tests.library.test_workbooks import SHEET, SHOWN, book, saved
from tests.transfer.fuzzing import TRIED, assert_clear, assert_comes_back, damaged, damaged_zip, mistyped, zipped
from tests.transfer.support import SEEDS, as_file

pytestmark = [pytest.mark.django_db, pytest.mark.sweep, pytest.mark.parametrize("seed", SEEDS)]

CELLS = [*',;\t|"\n\\#*=-', '""', "\n\n", "\r\n", "sep=", "```", "\n|-|\n", "\n## ", "<br>", "Name", "Group", "Total"]
FORMATS = [*'0#?.,%;"\\_*@/[]Eemdhs ', "E+", "[>", "[h]", "[$-419]", "AM/PM", "General", "0" * 200, "?/" + "?" * 30]
VALUES = ["", "0", "-1", "1e308", "nan", "inf", "9" * 20, "x", "s", "b", "e", "d", "str", "XFE1", "A0", "C9:A1", "true"]
TABLES = [
    "d6 Weather\n1-2 Rain for 1d4+1 days\n3–5. [[Table 0|Fog]]\n6+ Storm, [[2d6|cold]]",
    "| 2к6 | Кто | Где |\n|--|--|--|\n| 2-6 | 3 x d4 волка | лес |\n| 7 | [[Table 1]] | |\n| 8 и выше | Никого | — |",
    "d100\tFind\td100\tFind\n01-25\tSalt\t51-75\t2d6 × 1,000 gp\n26-50\tA bro-\nken oar\t76-00\t[[/r 4d6kh3 # luck]]",
    'd66,Name\n11-16,Ann\n21-36,"Bo, the Red"\n41-66,Cy',
    "Rumours (d4)\n- The mill burns\n- 2 wolves\n- [[Table 2#Top]]\n- Roll a d20 - 3 times",
    "1 Rain 2 Fog 3 Snow 4, 5 or 6 Sun\n0 or less: Hail",
]
ROWS = [*"\n\t|-–+.,:;()<>≤*×dк%#\\", " or ", "[[", "]]", "d6", "\n1 ", "\n7-3 ", "\n00 ", "100d1000", "!", "kh", "6x"]


def rows_for(shelf):
    """A header and three good rows, with every column that this shelf takes."""
    blank, names = shelf.new(), [name for name in shelf.model.editable if name != shelf.flag]
    usual = [getattr(blank, name) for name in names]
    good = [
        [word if name in ("name", "group", "text") else value for name, value in zip(names, usual, strict=True)]
        for word in ("Верёвка, 2", 'A "long"\nlamp', "Salt")
    ]
    return [[str(blank._meta.get_field(name).verbose_name) for name in names], *good]


def as_text(rows, chance):
    if (mark := chance.choice(",;\t|")) == "|":
        lines = [f"| {' | '.join(map(str, row))} |".replace("\n", "<br>") for row in rows]
        return "\n".join(["## Tools", lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])
    csv.writer(text := StringIO(), delimiter=mark).writerows(rows)
    return text.getvalue()


def is_listed(form, shelf, given):
    try:
        taken = bool(Spreadsheet(shelf, Source(given)).entries)
    except Refusal as refusal:
        assert_clear(refusal)
        taken = False
    TRIED[f"{form}, {'accepted' if taken else 'nothing taken'}"] += 1
    return taken


def add(gm, shelf, given):
    """Through the page, where a refusal must have saved nothing."""
    before = gm.last_event, shelf.model.objects.count()
    for route in ("preview_list", "add_list"):
        form = {"text": given} if isinstance(given, str) else {"file": SimpleUploadedFile("list", given)}
        answer = gm.post(route, kind=shelf.kind, shown="on", **form)
        assert answer.status_code in (200, 204, 422)
    if answer.status_code == 422:
        assert_clear(words_of(answer.text))
        assert (gm.last_event, shelf.model.objects.count()) == before
    assert gm.get("library", kind=shelf.kind).status_code == 200


def shelves_of(cast):
    return shelves(Viewer(cast.campaign, cast.gm.seat))


def test_lists(cast, seed):
    chance, every, taken = random.Random(seed), shelves_of(cast), 0
    for _try in range(60):
        shelf = every[_try % len(every)]
        given = mistyped(as_text(rows_for(shelf), chance), chance, CELLS)
        if encoding := chance.choice(["", "", "utf-8", "utf-16", "cp1251", "cp866"]):
            given = given.encode(encoding, "replace")
            given = damaged(given, chance) if chance.randrange(3) == 0 else given
        taken += is_listed("list in a file" if encoding else "pasted list", shelf, given)
        if _try < len(every):
            add(cast.gm, shelf, given)
    assert taken > 30
    assert_comes_back(cast.campaign)


def with_a_slip(part, chance):
    """XML that is still well formed: an attribute, a value or a number's format is odd, or an element has gone."""
    how = chance.choice([r'(?<=formatCode=")[^"]*', r'(?<==")[^"]*(?=")', r"(?<=>)[^<>]+(?=<)", r"<\w[^<>]*/>"])
    if not (found := list(re.finditer(how, part))):
        return part
    old = chance.choice(found)
    patch = "" if how.startswith("<") else chance.choice([*VALUES, chance.choice(found)[0]])
    if "formatCode" in how:
        patch = re.sub("[\0-\x1f]", "", mistyped(old[0].replace("&quot;", '"'), chance, FORMATS)).replace('"', "&quot;")
    return part[: old.start()] + patch + part[old.end() :]


@pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")
def test_workbooks(godbound, seed):
    chance, shelf = random.Random(seed), next(each for each in shelves_of(godbound) if each.kind == "libraryitem")
    rows = [["Tools", f"Rope {number}", 2, value] for number, (value, *_rest) in enumerate(SHOWN)]
    made = book(List=[["Group", "Name", "Qty", "Text"], *rows, [None, "Oil", "=1+1", True]], Notes=[["Ours"]])
    for (cell,), (_value, code, *_shown) in zip(made.active.iter_rows(2, len(rows) + 1, 4), SHOWN, strict=True):
        cell.number_format = code
    made.active.merge_cells("A2:A5")
    made.active.row_dimensions[9].hidden = made.active.column_dimensions["F"].hidden = True
    with zipfile.ZipFile(as_file(saved(made))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist() if "theme" not in name}
    parts["docProps/core.xml"] = "<a/>"  # It holds the time, which would move the rest.
    taken = 0
    for _try in range(60):
        if _try % 4 == 0:
            given = damaged_zip(zipped(parts), chance)
            is_listed("workbook with a damaged zip", shelf, given)
        else:
            name = chance.choice([SHEET, "xl/styles.xml"] * 6 + list(parts))
            given = zipped(mutant := parts | {name: with_a_slip(parts[name], chance)})
            if is_listed("workbook with odd XML", shelf, given):
                parts, taken = mutant, taken + 1  # They pile up.
        if _try % 15 == 14:
            add(godbound.gm, shelf, given)
    assert taken > 15
    assert_comes_back(godbound.campaign)


def test_tables(polymorph, seed):
    chance, gm, rolled = random.Random(seed), polymorph.gm, []
    for _try in range(300):
        text, formula = mistyped(chance.choice(TABLES), chance, ROWS), chance.choice(["", "", "", "2d6", "d66", "d%"])
        table = Table(text, formula)
        assert all(each.chance is None or 0 <= each.chance <= 1 for each in table.results()), text
        assert all(table.problems()) and all(table.notes_in_words()), text
        try:
            table.result(table.formula().roll(lambda sides: chance.randint(1, sides)).total)
            rolled.append((text, formula))
            TRIED["table, accepted"] += 1
        except Refusal as refusal:
            assert_clear(refusal)
            TRIED["table, refused"] += 1
    assert len(rolled) > 150
    for number, (text, formula) in enumerate(rolled[:8]):
        row = polymorph.add_row(LibraryTable, name=f"Table {number}", dice=formula, shown=number != 1)
        assert gm.post("edit", "librarytable", row.pk, "text", value=text).status_code < 500
        assert gm.post("roll_table", row.pk).status_code in (200, 204, 422)
    for person in (gm, polymorph.anna):
        assert person.get("library", kind="librarytable").status_code == 200 and person.log()
    assert_comes_back(polymorph.campaign)


def test_dice_in_a_text(polymorph, seed):
    chance, gm, texts = random.Random(seed), polymorph.gm, []
    for _try in range(1000):
        text = mistyped("2d6+1, 3 x d4 or 1d6 - 2; [[2к6|огонь]] [[/r 4d6kh3 # luck]] 10*1d6×1,000", chance, ROWS)
        found = inline.find(text)
        TRIED[f"text with dice, {'some found' if found else 'none found'}"] += 1
        texts += [text] * bool(found)
        for roll in found:
            assert dice.parse(str(roll.formula)).terms == roll.formula.terms, text
            assert inline.read(roll.written).formula == roll.formula, text  # Its button sends this.
    assert len(texts) > 500
    page = gm.add("note", "Dice", text="\n\n".join(texts[:20])[:100_000])
    assert gm.get("page", page.pk).status_code == 200
    for roll in chance.sample(inline.find(page.text), 8):
        written = f"{roll.written}|{roll.label}" if roll.label else roll.written
        assert gm.post("roll_in_text", "note", page.pk, "text", roll=written).status_code in (200, 204, 422)
    assert gm.log()
