"""A journal's text keeps its form."""

import re

import pytest

from sheets import markdown
from sheets.models import LibraryTable
from table.models import Note
from table.transfer.foundry.markup import split
from table.transfer.foundry.writers import Markdown
from tests.transfer.support import CASES
from tests.transfer.test_drops import run, zipped  # noqa: F401
from tests.transfer.test_foundry_hidden import OPEN, write
from tests.transfer.test_pictures import looks, painted

MISREAD = CASES / "misread"


def converted(markup):
    return split(markup, Markdown, picture=lambda address, words: f"![[{address}]]")


def leaf(name, content, **more):
    return {"_id": name, "name": name, "text": {"format": 1, "content": content}, **more}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "formatting.json",
            "## Inn\n\n|  |  |\n| --- | --- |\n| Room | 5 |\n| Ale | 1 |\n\n1. First\n2. Second\n\n"
            "~~The duke is dead.~~ [The map](https://example.org/map)",
        ),
        ("markdown-page.json", "## Inn\n\n|What|Cost|\n|-|-|\n|Room|5|\n\n[Map](https://example.org/map)"),
        (
            "journal.db",
            "## Tolls\n\n| Who | By day | By night |\n| --- | --- | --- |\n| Old man |  | 2 coins |\n\n"
            "1. Ring\n2. Wait\n\n[[1d6]] crows, [[2d6|some]] eels.\n\n## Paths\n\n"
            "See [[Marsh Guide#Tolls|Tolls]] and [[Mill#cellar|the cellar]] and [[Mill|the old mill]].",
        ),
        (
            "inline-rolls.json",
            "Take [[2d6|fire damage]], or [[1d4]] rats, or [[1d6|fire]]. Roll 2\\*1d6\\*10 gold.\n\n"
            '(a lost link) (a lost link) (a lost link)\n\nAside\n\nHead\n\n"Run"',
        ),
        ("categories.json", "## Chapter one\n\n### One-a\n\n1a\n\n## Chapter two\n\n### Two-a\n\n2a"),
        ("journal-typed-page.json", "## Low\n\nThe sea has gone out."),
    ],
    ids=lambda value: value[:20],
)
def test_journals(host, file, text):
    run(host, MISREAD / file)
    assert Note.objects.order_by("pk").values_list("text", "gm_text")[0] == (text, "")


@pytest.mark.parametrize(("start", "number"), [("3", 3), ("²", 1), ("9" * 5000, 1)], ids=["plain", "raised", "huge"])
def test_a_list_starts_at_its_number_only_if_that_is_a_plain_one(start, number):
    assert converted(f'<ol start="{start}"><li>Ring</li></ol>') == (f"{number}. Ring", [])


@pytest.mark.parametrize(
    ("markup", "drawn"),
    [
        ("<p>1. a_b _c_ *d* [e](f) `g` ~~h~~ &amp;lt;</p>", "<p>1. a_b _c_ *d* [e](f) `g` ~~h~~ &amp;lt;</p>"),
        ("<p># a<br>- b<br>&gt; c<br>---</p>", "<p># a<br>- b<br>&gt; c<br>---</p>"),
        ("<p>5%% a %% ||b||</p>", "<p>5%% a %% ||b||</p>"),
        (
            "<p><b>Cost:</b>5 <b>a</b><strong>b<br></strong>c</p>",
            "<p><strong>Cost</strong>:5 <strong>ab</strong><br>c</p>",
        ),
        (
            '<b style="font-weight:normal"><p>a</p></b><i><p>b</p><p>c</p></i>',
            "<p>a</p><p><em>b</em></p><p><em>c</em></p>",
        ),
        ('<ol start="3"><li>a<ul><li>b</li></ul></li></ol>', '<ol start="3"><li>a<ul><li>b</li></ul></li></ol>'),
        ('<a href="javascript:x()">a</a> <a href="worlds/w/b.pdf">b</a>', "<p>a b</p>"),
        ("a * b * c\n* d", "<p>a * b * c</p><ul><li>d</li></ul>"),
        ("<div>" * 500 + "a", "<p>a</p>"),
    ],
    ids=range(9),
)
def test_what_is_drawn_is_what_foundry_drew(markup, drawn):
    assert markdown.render(converted(markup)[0]).replace("\n", "") == drawn


def test_a_tables_cells_stay_in_their_columns():
    rows = "<tr><td rowspan=2>a|b<td colspan=2><p>c</p><p>d</p><tr><td hidden>e<td>[[/r 1d6]]{f}"
    told, secrets = converted(f"<table><caption>Tolls</caption>{rows}</table>")
    assert told == "Tolls\n\n|  |  |  |\n| --- | --- | --- |\n| a\\|b | c d |  |\n|  |  | [[1d6\\|f]] |"
    assert secrets == ["e"]


def test_nothing_hidden_shows_through_a_link_a_chapter_or_markdown(host, tmp_path):
    hidden = {"ownership": {"default": 0}}
    links = "@UUID[JournalEntry.h] <code>@UUID[JournalEntry.h]{it}</code> @UUID[.p]{there} @Embed[Item.i]"
    typed = ["Open.\n\n[//]: # (HUSH)", "Open. <!-- HUSH -->", '<section class="secret">\n\nHUSH\n\n</section>']
    leaves = [
        leaf("Open", links),
        leaf("HUSH page", "HUSH", category="c", **hidden) | {"_id": "p"},
        {"name": "Quest", "type": "quest", "system": {"description": "Open.", "reward": "HUSH"}},
        *({"text": {"format": 2, "markdown": each}} for each in typed),
    ]
    chapters, flags = [{"_id": "c", "name": "HUSH chapter"}], {"gm-notes": {"notes": "<p>HUSH flag</p>"}}
    documents = [
        {"_id": "j", "name": "Ford", "pages": leaves, "categories": chapters, "flags": flags, **OPEN},
        {"_id": "h", "name": "HUSH entry", "pages": []},
        {"_id": "i", "name": "HUSH item", "type": "item", "system": {}},
    ]
    run(host, write(tmp_path, {"data/journal.db": documents}))
    page = Note.objects.get(name="Ford")
    read = re.sub(r"\[\[HUSH entry\|", "[[", page.text)  # A reader gets only the words of such a link.
    assert "HUSH" not in read and read.count("Open.") == 3 and page.gm_text.count("HUSH") == 7


def test_a_journals_pictures_stand_in_its_text(host, zipped):  # noqa: F811
    content = '<p><img src="w/a.png" alt="Ford"><img src="https://b.example/b.png" alt="Far"></p>'
    content += '<p hidden><img src="w/c.png">'
    leaves = [leaf("Ford", content), {"name": "Map", "type": "image", "src": "w/a.png", "image": {"caption": "Old"}}]
    leaves.append({"name": "Rules", "type": "pdf", "src": "w/rules.pdf"})
    files = {"w/j.json": {"name": "Ford", "pages": leaves}, "w/a.png": painted("red"), "w/c.png": painted("blue")}
    assert "are left out.\n  Ford · rules.pdf" in run(host, zipped(files))
    page = Note.objects.get()
    colours = {each.name: looks(each.picture.image)[1] for each in page.illustrations.all()}
    told, private = (
        re.sub(r"\d+\.webp", lambda name: str(colours[name[0]]), each) for each in (page.text, page.gm_text)
    )
    assert told == "![[(8, 0, 0)|Ford]][Far](https://b.example/b.png)\n\n## Map\n\n![[(8, 0, 0)]]\n\nOld\n\n## Rules"
    assert private == "![[(0, 0, 8)]]"


def test_a_result_that_is_a_table_rolls_on_it(godbound, faces):
    run(godbound.gm.seat, MISREAD / "table-overlap.json", MISREAD / "table-formula.json")
    assert LibraryTable.objects.get(name="Overlap").text == "1-6: Gold [[2d6]]\n5-6: A gem\n1: [[Sub]]"
    faces(1, 3, 4, 5, 2)
    godbound.gm.do("roll_table", LibraryTable.objects.get(name="Overlap").pk)
    assert "Gold 7" in godbound.gm.log()[0] and "high" in godbound.gm.log()[0]


def test_an_inline_roll_is_a_button_with_its_label(godbound):
    run(godbound.gm.seat, MISREAD / "inline-rolls.json")
    page = godbound.anna.get("page", Note.objects.get().pk).text
    buttons = " ".join(re.findall(r"<button.*?</button>", page, re.DOTALL))
    assert "fire damage" in buttons and "1d4" in buttons and "2*1d6*10" in page and "[[" not in buttons


def test_tables_with_one_name_and_two_ids(host):
    run(host, CASES / "tables-marsh.db")
    assert run(host, CASES / "tables-hills.db") == "Imported tables: 1\n"
