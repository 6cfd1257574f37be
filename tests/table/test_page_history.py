"""A page's history: who reads it, and who takes a change back."""

import re

import pytest

from table.models import Note
from tests.cast import words_of
from tests.table.tabs import element

JOURNAL = "\n".join(f"Day {number}: we walked on." for number in range(40))


def write(person, **values):
    person.do("add_page", name="Journal")
    person.edit(page := Note.objects.last(), **values)
    return page


def listed(person, page):
    return words_of(element(person.get("page_history", page.pk).text, "changes"))


def offered(person, page):
    return [int(seq) for seq in re.findall(r"/undo/(\d+)/", person.get("page_history", page.pk).text)]


@pytest.mark.parametrize("who", ["gm", "anna"])
def test_a_text_that_was_typed_over_comes_back(polymorph, who):
    person = getattr(polymorph, who)
    page = write(person, text=JOURNAL)
    wipe = person.edit(page, text="x")
    person.edit(page, name="Diary")
    assert "Title: Journal → Diary" in listed(person, page) and "Day 39: we walked on. After x" in listed(person, page)
    assert wipe.seq in offered(person, page)
    person.undo(wipe), page.refresh_from_db()
    assert (page.name, page.text) == ("Diary", JOURNAL)
    person.undo(), page.refresh_from_db()
    assert page.text == "x"


def test_only_those_who_edit_a_page_read_its_history(polymorph):
    gm, anna, boris = polymorph.gm, polymorph.anna, polymorph.boris
    lore, own = write(gm, text="A lie"), write(anna, text="I distrust the GM, and always have")
    assert gm.get("page_history", own.pk).status_code == 404 and gm.post("undo", gm.last_event.seq).status_code == 404
    anna.edit(own, text="All is well"), anna.do("share_own_page", own.pk, shared="on")
    assert boris.post("undo", anna.last_event.seq).status_code == 403
    gm.do("share", lore.pk, shared="on")
    assert anna.post("undo", gm.last_event.seq).status_code == 403
    assert [boris.get("page_history", each.pk).status_code for each in (lore, own)] == [403, 403]
    assert "distrust" not in gm.get("page_history", own.pk).text and "distrust" in listed(anna, own)


def test_an_author_neither_reads_nor_undoes_the_gms_part(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    anna.do("share_own_page", (page := write(anna, text="Ours")).pk, shared="on")
    secret, pin, edit = (gm.edit(page, **each) for each in ({"gm_text": "A spy"}, {"pinned": "on"}, {"text": "Mine"}))
    assert {secret.seq, pin.seq, edit.seq} <= set(offered(gm, page))
    assert "Ours → Mine" in listed(anna, page) and not re.search("spy|GM alone|Pinned", listed(anna, page))
    assert [anna.post("undo", each.seq).status_code for each in (secret, pin)] == [403, 403]

    anna.do("share_own_page", page.pk)
    assert gm.post("undo", edit.seq).status_code == 403 and gm.get("page_history", page.pk).status_code == 404
    anna.undo(edit), page.refresh_from_db()
    assert page.text == "Ours"


def test_what_was_done_to_many_pages_is_not_undone_from_one(polymorph):
    gm = polymorph.gm
    page, _other = write(gm), write(gm)
    gm.do("share_pages", shared="on")
    assert "no → yes" in listed(gm, page) and gm.last_event.seq not in offered(gm, page)
