"""A sheet's lists: groups, reading, Find, pinning and order."""

import re

from sheets.godbound.models import Artifact, Fact, Gift, Word
from sheets.models import Item
from tests.pages.support import MARKUP, edit, html, queries, text


def add(model, person, *names, **values):
    return [model.objects.create(character=person.character, name=name, **values) for name in names]


def sheet(person):
    return html(person.get("sheet", person.pk))


def order(person, name="items"):
    return "".join(row.name for row in getattr(person.character, name).all())


def undo(cast, person):
    person.do("undo", cast.campaign.events.filter(kind="edit", undone=False).order_by("seq").last().seq)


def veteran(person):
    add(Word, person, "Sea", "Fire", "Night")
    add(Artifact, person, "Staff")
    add(Gift, person, "Ward", word="Staff", source="artifact")
    add(Gift, person, "Spark", word="Low magic", source="art")
    add(Gift, person, "Stray", word="")
    add(Gift, person, "Blaze", word="fire")
    add(Gift, person, "Gust", word="Sky")
    add(Gift, person, *(f"Tide {number}" for number in range(95)), word="Sea", text="Salt water. " * 250)
    add(Fact, person, *(f"Deed {number}" for number in range(12)))


def test_powers_are_grouped_alike_on_screen_and_on_paper(godbound):
    anna = godbound.anna
    veteran(anna)
    screen = text(anna.get("sheet", anna.character.pk))
    assert "Sea Word 95 Fire Word 1 Sky Word 1 Others 1 Low magic art 1 Staff artifact 1" in screen
    paper = html(anna.get("print", anna.character.pk))
    assert re.findall(r"<h3>(.*?) <small>", paper) == ["Sea", "Fire", "Sky", "Others", "Low magic", "Staff"]
    assert paper.count("Salt water.") == 95 * 250


def test_a_veterans_page_is_small_and_its_folds_hold_everything(godbound):
    anna = godbound.anna
    few = queries(anna, "sheet", anna.character.pk)
    veteran(anna)
    page = sheet(anna)
    assert len(page.encode()) < 120_000 and "Tide 7" not in page
    assert queries(anna, "sheet", anna.character.pk) == few
    groups = "".join(html(anna.client.get(url)) for url in re.findall(r'data-load="([^"]*/groups/gift/[^"]*)"', page))
    assert len(re.findall(r'<li class="listed', groups)) == 100


def test_a_line_is_read_without_its_editor_and_only_its_owner_gets_the_tools(cast):
    [rope] = add(Item, cast.anna, MARKUP, text=MARKUP + " of hemp")
    own, other = (html(each.get("sheet_line", cast.anna.pk, "item", rope.pk)) for each in (cast.anna, cast.boris))
    for page in (own, other):
        assert "of hemp" in page and "data-save" not in page and "<img" not in page
    assert "Move up" in own and "hx-post" not in other
    assert cast.anna.get("sheet_line", cast.boris.character.pk, "item", rope.pk).status_code == 404
    assert cast.anna.get("sheet_line", cast.anna.character.pk, "note", rope.pk).status_code == 404


def test_find_searches_names_and_texts_but_not_anothers_notes(cast):
    def find(person, query):
        return person.client.get(person.url("find_on_sheet", cast.anna.character.pk), {"q": query}).json()

    [rope] = add(Item, cast.anna, "Верёвка", text="Long. " * 10 + "Made of hemp")
    edit(cast.anna, cast.anna.character, "notes", "Hemp is dear")
    assert find(cast.anna, "ВЕРЕВ") == {f"item-{rope.pk}": ""}
    assert find(cast.anna, "hem вер") == {f"item-{rope.pk}": "… Long. Long. Long. Long. Made of hemp"}
    assert find(cast.anna, "dear") == find(cast.gm, "dear") == {"notes": "Hemp is dear"}
    assert find(cast.boris, "dear") == find(cast.anna, " ") == {}


def test_a_pinned_line_is_on_play_until_that_is_undone(cast):
    [rope] = add(Item, cast.anna, "Rope")
    for _twice in range(2):
        cast.anna.do("pin", "item", rope.pk, pinned="on")
    assert f'id="pinned-item-{rope.pk}"' in sheet(cast.anna)
    undo(cast, cast.anna)
    assert "pinned-item" not in sheet(cast.anna)


def test_lines_move_new_ones_come_last_and_moves_are_undone(cast):
    anna = cast.anna
    a, _b, c = add(Item, anna, *"abc")
    anna.do("move", "item", c.pk, to="up")
    [d] = add(Item, anna, "d")
    assert order(anna) == "acbd"
    anna.do("move", "item", a.pk, to="up")
    anna.do("move", "item", d.pk, to="down")
    assert order(anna) == "acbd"
    anna.do("move", "item", d.pk, to="top")
    assert order(anna) == "dacb"
    assert "-899" not in text(anna.get("history", anna.character.pk))
    undo(cast, anna)
    undo(cast, anna)
    assert order(anna) == "abcd"


def test_a_power_moves_past_its_neighbour_in_the_group(godbound):
    anna = godbound.anna
    [first], _other, _last = (add(Gift, anna, name, word=word) for name, word in zip("axb", "SFS", strict=True))
    anna.do("move", "gift", first.pk, to="down")
    assert order(anna, "gifts") == "bxa"


def test_a_line_that_is_gone_is_neither_pinned_nor_moved(cast):
    [rope] = add(Item, cast.anna, "Rope", deleted=True)
    for route in ("pin", "move"):
        answer = cast.anna.client.post(cast.anna.url(route, "item", rope.pk), {"to": "up", "pinned": "on"})
        assert answer.status_code == 422 and "“Rope” is no longer on this sheet." in answer.content.decode()
