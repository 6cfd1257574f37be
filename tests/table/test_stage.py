"""The stage, and the prices that are called in."""

import re

import pytest
from django.urls import reverse

from table.polymorph import regions
from table.polymorph.prices import views as price_views
from tests.cast import words_of
from tests.pages.support import markdown, start
from tests.table.routes import picture
from tests.table.tabs import Tab, element
from tests.transfer.support import exported, import_campaign

pytestmark = pytest.mark.django_db


def section(response, name):
    return re.search(rf'<section [^>]*id="{name}".*?</section>', response.content.decode(), re.S)[0]


def display(cast):
    return cast.gm.client.get(cast.campaign.display_link)


def on_stage(cast):
    """The same words on the display and on a phone."""
    large, small = (words_of(section(each, "stage")) for each in (display(cast), cast.boris.get("table")))
    assert small == (large and f"On the stage {large}")  # A phone heads it, so that it can be folded.
    return large


def in_the_light(cast):
    """The newest entry that the display shows large."""
    found = re.search(r'<article [^>]*class="[^"]*\blarge\b.*?</article>', display(cast).content.decode(), re.S)
    return words_of(found[0]) if found else ""


def waiting(cast):
    return [int(pk) for pk in re.findall(r'id="price-(\d+)"', section(cast.gm.get("dashboard"), "prices"))]


def pay(cast, note="the torch dies", **form):
    cast.configure(darkness=3)
    seq = cast.anna.roll("mental", 4, **form).event.seq
    (cast.gm if "blind" in form else cast.anna).do("answer", seq, question="price", answer="yes", note=note)
    return cast.campaign.prices.last()


def test_an_unused_stage_takes_no_room(polymorph):
    dashboard = polymorph.gm.get("dashboard")
    for part in (section(dashboard, "stage"), section(dashboard, "prices"), section(display(polymorph), "stage")):
        assert " hidden>" in part and words_of(part) == ""


def test_a_title_goes_on_is_replaced_undone_and_taken_off(godbound):
    gm = godbound.gm
    gm.do("stage_title", name="The <b>ford")
    first = gm.last_event
    gm.do("stage_title", name="The <b>ford")
    assert gm.last_event == first and on_stage(godbound) == "The <b>ford"
    gm.do("stage_title", name="Night")
    assert "In the way: On the stage: Night" in gm.refused("undo", first.seq)
    gm.undo()
    assert on_stage(godbound) == "The <b>ford"
    gm.edit(godbound.campaign.stages.get(), shown=False)
    assert on_stage(godbound) == ""
    assert gm.refused("stage_title", name=" ")


def test_a_hidden_page_gives_its_title_and_text_and_stays_hidden(godbound):
    gm = godbound.gm
    page = godbound.add_row(godbound.campaign.notes.model, name="Letter", text="Come *now*", gm_text="a trap")
    gm.do("stage_text", "note", page.pk)
    gm.edit(page, text="a second thought")
    assert on_stage(godbound) == "Letter Come now"
    assert not page.shared and "a trap" not in display(godbound).content.decode()
    gm.do("remove", "note", page.pk)
    assert "deleted" in gm.refused("stage_text", "note", page.pk)


def test_a_hidden_foe_gives_its_face_but_not_its_name(cast):
    gm, foe = cast.gm, cast.add_opponent("The Regent", revealed=False)
    assert "no picture" in gm.refused("stage_picture", foe.kind_name(), foe.pk)
    assert gm.post("stage_text", foe.kind_name(), foe.pk).status_code == 404
    gm.do("upload_picture", foe.kind_name(), foe.pk, picture=picture())
    gm.do("stage_picture", foe.kind_name(), foe.pk)
    foe.refresh_from_db()
    address = reverse("display_portrait", args=[cast.campaign.display_token, foe.picture_id])
    page = display(cast).content.decode()
    assert address in page and "Regent" not in page and gm.client.get(address).status_code == 200
    link = f'<a class="picture" href="{cast.anna.url("portrait", foe.picture_id)}"'
    assert link in cast.anna.get("table").text and link in cast.anna.get("sheet", cast.anna.pk).text
    assert '<a class="picture"' not in page
    gm.edit(cast.campaign.stages.get(), shown=False)
    assert gm.client.get(address).status_code == 404
    gm.edit(foe, revealed=True)
    gm.do("stage_picture", foe.kind_name(), foe.pk)
    assert on_stage(cast) == "The Regent"


def test_a_price_waits_and_is_called_in_with_its_roll(polymorph):
    gm, price = polymorph.gm, pay(polymorph)
    polymorph.anna.do("answer", polymorph.anna.roll("mental", 4).event.seq, question="price", answer="no")
    assert waiting(polymorph) == [price.pk]
    gm.edit(price, name="The dark follows")
    assert "The dark follows" not in display(polymorph).content.decode()
    gm.do("stage_title", name="The ford")
    gm.do("call_price", price.pk)
    assert re.fullmatch("Ильза A price comes due 4 Mental .* The dark follows", in_the_light(polymorph))
    assert on_stage(polymorph) == "The ford"
    assert waiting(polymorph) == [] and "already" in gm.refused("call_price", price.pk)
    gm.undo()
    assert waiting(polymorph) == [price.pk] and "comes due" not in in_the_light(polymorph)


@pytest.mark.parametrize("secrecy", ["secret", "blind"])
def test_a_hidden_rolls_price_is_told_to_nobody_until_it_is_called_in(polymorph, secrecy):
    start(polymorph)
    price = pay(polymorph, **{secrecy: "on"})
    assert "Reveal to all and call in" in section(polymorph.gm.get("dashboard"), "prices")
    assert "torch" not in display(polymorph).content.decode() + markdown(polymorph.gm)
    polymorph.gm.do("call_price", price.pk)
    assert re.fullmatch("Ильза A price comes due 4 .* the torch dies", in_the_light(polymorph))


def test_a_price_tells_namesakes_apart(polymorph):
    pay(polymorph)
    polymorph.boris.edit(polymorph.boris.character, name="Ильза")
    assert "<b>Ильза (Анна)</b>" in section(polymorph.gm.get("dashboard"), "prices")
    assert "<b>Ильза (Анна)</b>" in section(polymorph.gm.get("prices"), "all-prices")


def test_a_voided_roll_has_no_price(polymorph):
    gm, price = polymorph.gm, pay(polymorph)
    gm.do("void", price.entry)
    assert waiting(polymorph) == [] and "voided" in gm.refused("call_price", price.pk)
    gm.do("void", price.entry, restore="1")
    assert waiting(polymorph) == [price.pk]


def test_the_latest_prices_are_on_the_dashboard_and_all_can_be_reached(polymorph, monkeypatch):
    monkeypatch.setattr(regions, "PRICES", 2)
    monkeypatch.setattr(price_views, "PAGE_SIZE", 2)
    first = pay(polymorph, note="").pk
    start(polymorph)
    second, third = (pay(polymorph, note="").pk for _each in range(2))
    assert waiting(polymorph) == [third, second]
    assert "All that wait: 3" in section(polymorph.gm.get("dashboard"), "prices")
    newer, older = (section(polymorph.gm.get("prices", page=number), "all-prices") for number in (1, 2))
    assert newer.count("Session 1") == 2 and "page=2" in newer
    assert "No session" in older and polymorph.gm.url("call_price", first) in older
    polymorph.gm.do("remove", "price", third)
    assert waiting(polymorph) == [second, first]


def test_a_called_price_is_still_on_the_display_after_an_import(polymorph):
    polymorph.gm.do("call_price", pay(polymorph).pk)
    copy = import_campaign(exported(polymorph.campaign)).seat.campaign
    assert in_the_light(polymorph) in words_of(polymorph.gm.client.get(copy.display_link).content.decode())


def test_the_end_of_a_session_clears_the_stage_until_it_is_undone(cast):
    start(cast)
    cast.gm.do("stage_title", name="The ford")
    tab = Tab.wide(cast.anna)
    cast.gm.do("end_session")
    tab.assert_follows()
    assert on_stage(cast) == "" and "Game session 1 ends" in in_the_light(cast)
    assert "**On the stage**: The ford" in markdown(cast.anna)
    cast.gm.undo()
    tab.assert_follows()
    assert on_stage(cast) == "The ford" and "Game session 1 begins" in in_the_light(cast)
    assert "Game session 1 begins" in element(tab.shown(), "latest-roll")


def test_a_request_and_a_miracle_are_as_large_as_a_roll_unless_they_are_secret(godbound):
    anna = godbound.anna
    godbound.gm.do("ask", what="spirit", characters=anna.pk)
    anna.do("say", text="Hello")
    anna.do("miracle", anna.pk, word="Sea", secret="on")
    assert "Asks for a roll: Spirit" in in_the_light(godbound)
    anna.do("miracle", anna.pk, word="Sea")
    assert "Miracle" in in_the_light(godbound)


def test_a_phones_table_page_has_the_stage_first(godbound):
    page = godbound.anna.get("table").content.decode()
    assert page.index('id="stage"') < page.index('id="scene"') < page.index('id="party"')


def test_the_recap_has_the_gms_words_and_what_was_shown_and_paid(polymorph):
    gm = polymorph.gm
    start(polymorph)
    for title in ("The ford", "Night", "The ford", "A slip"):
        gm.do("stage_title", name=title)
    gm.undo()
    gm.do("call_price", pay(polymorph).pk)
    session = polymorph.campaign.sessions.get()
    gm.edit(session, recap="# We *crossed*.\n\nAll but one.", recap_shared=True)
    told = markdown(polymorph.anna)
    assert "\n\n\\# We \\*crossed\\*.\n\nAll but one.\n\n" in told
    assert "**On the stage**: The ford, Night\n" in told and "A slip" not in told
    assert "**Ильза**: Success at a price · the torch dies\n- **Ильза**: A price comes due · the torch dies" in told
    assert "<p>All but one.</p>" in polymorph.anna.get("recap").content.decode()
    assert polymorph.anna.post("edit", "gamesession", session.pk, "recap", value="Mine").status_code == 403
