import re
from html import unescape

import pytest

from sheets.markdown import render
from sheets.models import LibraryItem
from table.godbound.downtime.models import Faction
from tests.cast import words_of


def buttons(response):
    """Each dice button's address, by its value."""
    found = re.findall(r'class="text-roll" name="roll" value="([^"]*)"[^>]*hx-post="([^"]*)"', response.text)
    return {unescape(value): address for value, address in found}


def tap(person, page, value, **form):
    answer = person.client.post(buttons(page)[value], {"roll": value, **form}, headers={"HX-Request": "true"})
    assert answer.status_code in (200, 204), answer.text
    return person.last_event


def refused(person, *where, roll):
    before, answer = person.last_event, person.post("roll_in_text", *where, roll=roll)
    assert answer.status_code == 404 and "no longer" in answer.text and person.last_event == before


def shared_page(cast, **texts):
    page = cast.gm.add("note", "Crypt", **texts)
    cast.gm.do("share", page.pk, shared="on")
    return page


def test_marks_keep_a_texts_words_and_stay_out_of_links():
    html = render(
        "Take 2*1d6*10, **2к6** or [[2d6|<i> & fire]], [see 1d4](/a/1d8) [[The 1d12 inn]]\n\n|a|\n|-|\n|[[d4\\|b]]|"
    )
    assert re.findall('<data value="([^"]*)"', html) == ["2*1d6*10", "2к6", "2d6|&lt;i&gt; &amp; fire", "d4|b"]
    assert '<a href="/a/1d8">see 1d4</a>' in html and "[[The 1d12 inn]]" in html
    assert "<em>" not in html and "<i>" not in html


def test_an_open_passage_rolls_in_the_open_until_its_page_is_hidden(cast, faces):
    gm, anna, boris = cast.gm, cast.anna, cast.boris
    page = shared_page(cast, text="Take [[2к6+1|fire]].")
    faces(3, 4)
    event = tap(anna, anna.get("page", page.pk), "2к6+1|fire")
    assert (event.audience, event.character, event.data["total"]) == ("public", anna.character, 8)
    assert "fire" in boris.log()[0] and "Crypt" in boris.log()[0]
    assert tap(anna, anna.get("page", page.pk), "2к6+1|fire", secret="on").audience == "secret"
    gm.do("share", page.pk)
    assert not re.search("fire|Crypt", str([anna.log(), boris.log()]))
    gm.do("share", page.pk, shared="on")
    assert sum("fire" in each for each in boris.log()) == 1


def test_what_not_everyone_may_read_rolls_in_secret_and_keeps_its_names_when_revealed(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    page = shared_page(godbound, text="1d6 %%[[1d8|mimic]]%%", gm_text="[[1d6|mimic]]")
    hidden = gm.add("note", "Mimic's lair", text="[[1d6|mimic]]")
    handed = gm.add("note", "Mimic's letter", text="[[1d6|mimic]]")
    gm.do("share", handed.pk, shared="on", seat=anna.seat.pk)
    foe = godbound.add_opponent("Chest")
    gm.edit(foe, tactics="Bites [[1d6|mimic]]")
    anna.edit(anna.character, notes="[[1d6|mimic]]")
    gm.edit(anna.character, gm_notes="[[1d4|mimic]]")
    entry = godbound.add_row(LibraryItem, name="Mimic's tooth", text="[[1d6|mimic]]")
    for person, row, field, roll in [
        (gm, page, "text", "1d8|mimic"),
        (gm, page, "gm_text", "1d6|mimic"),
        (gm, hidden, "text", "1d6|mimic"),
        (anna, handed, "text", "1d6|mimic"),
        (gm, foe, "tactics", "1d6|mimic"),
        (anna, anna.character, "notes", "1d6|mimic"),
        (gm, anna.character, "gm_notes", "1d4|mimic"),
        (gm, entry, "text", "1d6|mimic"),
    ]:
        person.do("roll_in_text", row.kind_name(), row.pk, field, roll=roll)
        event = person.last_event
        assert event.audience == "secret" and "mimic" in person.log()[0] and "mimic" in gm.log()[0]
        refused(boris, row.kind_name(), row.pk, field, roll=roll)
        gm.do("reveal", event.seq)
        assert roll[:3] in boris.log()[0]
    assert "mimic" not in str(boris.log()).lower() and "Chest" not in boris.log()[3]
    refused(boris, "note", 10**6, "text", roll="1d6")
    assert list(buttons(boris.get("page", page.pk))) == ["1d6"]


@pytest.mark.parametrize("text", ["%%1d6%% and 1d6", "1d6 and %%1d6"])
def test_the_same_dice_are_open_outside_an_aside_and_secret_inside(godbound, text):
    gm, page = godbound.gm, shared_page(godbound, text=text)
    for address in re.findall(r'class="text-roll"[^>]*hx-post="([^"]*)"', gm.get("page", page.pk).text):
        gm.client.post(address, {"roll": "1d6"})
    audiences = list(godbound.campaign.events.filter(kind="roll").order_by("seq").values_list("audience", flat=True))
    assert audiences == (["secret", "public"] if text.startswith("%") else ["public", "secret"])


def test_a_button_follows_the_text_as_it_is_now(godbound):
    gm, page = godbound.gm, shared_page(godbound, text="1d6")
    drawn = gm.get("page", page.pk)
    gm.edit(page, text="%%1d6%%")
    assert tap(gm, drawn, "1d6").audience == "secret"
    gm.edit(page, text="1d8")
    refused(gm, "note", page.pk, "text", roll="1d6")
    refused(gm, "note", page.pk, "search", roll="1d8")


def test_a_gm_learns_nothing_of_a_players_own_page(godbound):
    anna = godbound.anna
    anna.do("add_page", name="Plot")
    anna.edit(page := godbound.campaign.notes.get(), text="[[1d6|poison]]")
    event = tap(anna, anna.get("page", page.pk), "1d6|poison")
    assert event.audience == "secret" and not re.search("plot|poison", f"{event.data} {event.search}", re.I)
    refused(godbound.gm, "note", page.pk, "text", roll="1d6|poison")


def test_a_powers_text_rolls_and_its_own_damage_goes_by_the_chart(godbound, faces):
    anna, boris = godbound.anna, godbound.boris
    gift = anna.add("gift", "Ember", text="Deals 2d8+1 for 1d4 <b>rounds", roll="damage", dice="2d8")
    line = anna.get("sheet_line", anna.pk, "gift", gift.pk)
    assert "Deals 2d8+1 for 1d4 <b>rounds" in words_of(line.text)
    faces(8, 3, 4)
    assert tap(anna, line, "2d8+1").data["total"] == 12
    assert "Ember" in boris.log()[0] and "damage by the chart: 3" in boris.log()[0]
    assert "chart" not in tap(anna, line, "1d4").data
    assert tap(boris, boris.get("sheet_line", anna.pk, "gift", gift.pk), "1d4").character == boris.character


def test_the_stage_rolls_on_phones_and_only_reads_on_the_display(godbound, client):
    gm, anna = godbound.gm, godbound.anna
    gm.do("stage_text", "note", gm.add("note", "Trap", text="Take [[2d6|fire]]").pk)
    assert tap(anna, anna.get("sheet", anna.pk), "2d6|fire").audience == "public"
    display = client.get(f"/display/{godbound.campaign.display_token}/")
    assert "Take 2d6 fire" in words_of(display.text) and not buttons(display)


def test_a_factions_text_is_open_once_its_numbers_are(godbound):
    gm, anna = godbound.gm, godbound.anna
    gm.edit(page := shared_page(godbound), kind="faction")
    faction = godbound.add_row(Faction, note=page, goal="Raise 2d6 ships")
    refused(anna, "faction", faction.pk, "goal", roll="2d6")
    gm.edit(faction, revealed=True)
    assert tap(anna, anna.get("page", page.pk), "2d6").audience == "public"


def test_a_page_that_the_party_edits_keeps_its_dice_and_their_asides(godbound):
    gm, anna, page = godbound.gm, godbound.anna, shared_page(godbound, text="[[2d6|fire]]")
    gm.do("open_page", page.pk, party_edits="on")
    page.refresh_from_db()
    type(page).objects.update(text=f"{page.text} %%1d4%% ||1d8||")  # As a file may bring it.
    drawn = anna.get("page", page.pk)
    assert [tap(anna, drawn, each).audience for each in ("2d6|fire", "1d4", "1d8")] == ["public", "secret", "public"]


def test_a_rolled_tactic_has_buttons_in_the_log_for_the_gm_alone(godbound):
    gm, anna, foe = godbound.gm, godbound.anna, godbound.add_opponent("Ogre")
    gm.edit(foe, tactics="Calls <b> [[1d4|wolves]]")
    gm.do("roll_for_foe", foe.pk, what="tactics")
    rolled = gm.last_event
    gm.do("reveal", rolled.seq), gm.edit(foe, tactics="")
    assert "Calls &lt;b&gt;" in gm.get("log").text
    assert tap(gm, gm.get("log"), "1d4|wolves").audience == "secret" and "wolves" not in anna.get("log").text
    refused(anna, "roll", rolled.roll.pk, "quote", roll="1d4|wolves")


def test_a_powers_rolls_and_links_are_words_in_the_log_and_on_paper(godbound):
    anna = godbound.anna
    gift = anna.add("gift", "Tide", text="Deal [[2d6|fire]] at [[Ford|the ford]], or [[1d4]].", roll="damage")
    anna.do("use_gift", anna.pk, gift.pk)
    for page in (anna.get("log"), anna.get("print", anna.pk)):
        assert "Deal 2d6 fire at the ford, or 1d4." in page.text
