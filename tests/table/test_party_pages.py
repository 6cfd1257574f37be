"""A page that the whole party edits."""

import re

from table.models import Note
from tests.cast import words_of
from tests.table.test_page_history import listed, offered
from tests.table.test_secrets import body
from tests.table.test_world import write


def opened(person, page):
    person.do("open_page", page.pk, party_edits="on")
    page.refresh_from_db()
    return page


def save(person, page, value, seen):
    answer = person.post("edit", "note", page.pk, "text", value=value, seen=seen)
    page.refresh_from_db()
    return answer


def all_that_is_read(person, page):
    pages = [("page", page.pk), ("page_history", page.pk), ("table",), ("export_log",), ("sheet", person.pk)]
    return "".join(body(person.get(*each)) for each in pages)


def test_edits_merge_and_the_history_says_whose_they_are(polymorph):
    gm, anna, boris = polymorph.gm, polymorph.anna, polymorph.boris
    page = write(anna, "Journal", shared=True, text=(began := "Day one\nDay two"))
    assert "Only its author and the GM can edit" in boris.get("page", page.pk).text
    assert save(boris, page, "Mine", began).status_code == 403
    opened(anna, page)
    save(anna, page, "Day one: rain\nDay two", began), save(boris, page, f"{began}\nDay three", began)
    assert page.text == "Day one: rain\nDay two\nDay three"
    assert save(boris, page, "Day one: sun\nDay two", began).status_code == 409
    for person in (gm, anna, boris):
        assert re.search("Text: Day three Before .* Boris · .* Text: one: rain Before .* Анна ·", listed(person, page))
    boris.do("undo", offered(boris, page)[1]), page.refresh_from_db()
    assert page.text == "Day one\nDay two\nDay three"
    others = [("edit", "note", page.pk, field) for field in ("name", "gm_text", "aliases", "pinned")]
    for route in (*others, ("remove", "note", page.pk), ("open_page", page.pk), ("share_own_page", page.pk)):
        assert boris.post(*route, value="x").status_code == 403, route
    anna.do("open_page", page.pk)
    assert save(boris, page, "Mine", page.text).status_code == 403 and page.shared


def test_opening_a_page_shows_nothing_that_was_hidden_in_it(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    page = write(gm, "Abbey", text="Щъdraft")
    cut = gm.edit(
        page,
        text="Kind.%%Щъaside%% Ask [[Щъname|a friend]] [[Abbey#Щъpart|here]] or [[Brann|him]] [[2d6|coins]].",
        gm_text="Щъpart",
    )
    opened(gm, page)
    assert (page.text, page.shared) == ("Kind. Ask a friend here or [[Brann|him]] [[2d6|coins]].", True)
    assert page.gm_text == "Щъpart\n\n%%Щъaside%%\n\n[[Щъname|a friend]]\n\n[[Abbey#Щъpart|here]]"
    save(gm, page, f"{page.text} More", page.text), save(anna, page, f"{page.text}!", page.text)
    assert "Щъ" not in all_that_is_read(anna, page) and "GM ·" in listed(anna, page)
    earlier = polymorph.campaign.events.filter(changes__field="text", audience="blind")
    assert {gm.post("undo", each.seq).status_code for each in earlier} == {403}
    gm.undo(cut)


def test_what_a_gm_hides_while_the_party_edits_goes_to_their_own_part(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    page = opened(gm, write(gm, "Journal"))
    began = "We %%think%% so"
    assert "starts an aside" in save(anna, page, began, "").text and page.text == ""
    Note.objects.update(text=began)  # As a file may bring it.
    for unfinished in ("%%Щъh", "[[Щъname|a fr"):
        assert "Close the aside" in words_of(save(gm, page, f"{began} {unfinished}", began).text)
    # The GM's page goes on from what it last sent.
    for typed in (" %%Щъhe%%", " %%Щъhe lies%%", " %%Щъhe lies%% and", " %%Щъhe lies%% and [[Щъname|he]]"):
        assert save(gm, page, f"We %%think%% so{typed}", began).status_code == 200
        began = f"We %%think%% so{typed}"
    assert (page.text, page.gm_text) == ("We %%think%% so  and he", "%%Щъhe lies%%\n\n[[Щъname|he]]")
    assert "Щъ" not in all_that_is_read(anna, page) and "think" in polymorph.boris.get("page", page.pk).text
    assert "think" not in gm.get("table").text


def test_an_authors_asides_go_to_a_page_of_their_own(polymorph):
    anna, boris = polymorph.anna, polymorph.boris
    page = write(anna, "Journal", text="Fine. %%Щъdoubt")
    assert "Close the aside" in anna.refused("open_page", page.pk, party_edits="on")
    anna.edit(page, text="Fine. %%Щъdoubt%%"), opened(anna, page), opened(anna, page)
    kept = Note.objects.exclude(pk=page.pk).get()
    assert (kept.text, kept.author, kept.shared) == ("%%Щъdoubt%%", anna.seat, False)
    assert "Щъ" not in all_that_is_read(boris, page)


def test_undoing_the_hiding_of_a_page_gives_it_back_to_the_party(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    page = opened(gm, write(gm, "Journal"))
    gm.do("share", page.pk, seat=anna.seat.pk, shared="on")
    for hide in (("share", page.pk), ("share_pages",), ("remove", "note", page.pk)):
        gm.do(*hide)
        late, guess = save(anna, page, "Too late", page.text), anna.post("edit", "note", 10**6, "text", value="x")
        assert late.status_code == guess.status_code == 403
        assert all("This page is no longer open to you." in each.text for each in (late, guess))
        gm.undo()
        assert save(anna, page, hide[0], page.text).status_code == 200 and page.text == hide[0]


def test_a_page_that_was_written_in_while_hidden_comes_back_as_if_it_never_was(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    page = write(gm, "Journal", text="%%Щъold%%")
    cut = gm.edit(page, text="")
    opened(gm, page), gm.do("share", page.pk)
    assert gm.post("undo", cut.seq).status_code == 403
    for hide in (("share", page.pk), ("share_pages",), ("remove", "note", page.pk)):
        opened(gm, page), gm.do(*hide)
        hidden = gm.last_event
        gm.edit(page, text=f"{hide[0]}%%Щъ{hide[0]}%%"), gm.undo(hidden)
        assert save(anna, page, f"{hide[0]}!", hide[0]).status_code == 200
        assert page.text == f"{hide[0]}!" and page.gm_text.endswith(f"%%Щъ{hide[0]}%%")
        assert "Щъ" not in anna.get("page", page.pk).text
