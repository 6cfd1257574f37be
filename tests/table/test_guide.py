"""A new GM's dashboard says the next thing to do, and pages are read there."""

import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse
from django.utils import translation

from sheets.models import Campaign
from sheets.models.campaign import Guide
from table import guide
from table.world.pages import OPENED
from tests.cast import ANNA, Cast, Person, words_of
from tests.table.tabs import Tab, element
from tests.transfer.support import exported, import_campaign


def found(person, system="polymorph"):
    response = person.client.post(reverse("new_campaign"), {"name": "New", "system": system, "empty": "on"})
    return Campaign.objects.get(pk=resolve(response.url).kwargs["campaign_id"])


def guided(cast):
    Campaign.objects.filter(pk=cast.campaign.pk).update(guide=Guide.ON)
    return Tab.of(cast.gm, "dashboard")


def empty(cast):
    """Give a cast with no players, in a campaign that was started on the home page."""
    new = Cast.__new__(Cast)
    new.system, new.gm = cast.system, Person(found(cast.gm, cast.system).seats.get())
    return new


def step(tab):
    """Read it as the feed leaves it, which must be as a fresh page has it."""
    tab.poll()
    shown, fresh = (words_of(element(each.rest, "next-step")) for each in (tab, Tab(tab.client, tab.url)))
    assert shown == fresh
    return "".join(re.findall(r'data-step="(\w*)"', tab.rest))


def test_the_steps_follow_a_first_night(cast):
    cast = empty(cast)
    gm, tab = cast.gm, Tab.of(cast.gm, "dashboard")
    what, lesson = ("mental", "darkness") if cast.system == "polymorph" else ("strength", "scene")
    assert step(tab) == "invite"
    page = gm.add("note", "Start here", pinned=True)
    assert step(tab) == "read"
    gm.do("read_page", page=page.pk)
    assert step(tab) == "invite"
    anna = cast.add_player("Анна", **ANNA)
    assert step(tab) == "start"
    gm.do("add_seat", name="Gleb")
    assert step(tab) == "choose" and "Still choosing: Gleb." in tab.rest
    hint = words_of(element(tab.rest, "next-step"))
    assert "on their phone" not in hint and "no phone, tap “Make one”" in hint
    assert "Make one" in words_of(element(tab.rest, "party"))
    gm.do("start_session", present=anna.seat.pk)
    assert step(tab) == "ask"
    gm.do("ask", what=what, characters=anna.pk)
    assert step(tab) == "wait" and "or you roll for them" in words_of(element(tab.rest, "next-step"))
    anna.roll(what, 2)
    assert step(tab) == lesson
    if cast.system == "polymorph":
        gm.step(cast.campaign.settings, "darkness", 2)
        roll = anna.roll(what, 4)
        assert step(tab) == "price"
        anna.do("answer", roll.event.seq, question="price", answer="no")
    else:
        gm.do("end_scene")
    assert step(tab) == "end"
    gm.do("add_opponents", name="Wight")
    assert step(tab) == "reveal"
    gm.do("reveal_opponents")
    assert step(tab) == ("" if cast.system == "polymorph" else "rounds")
    gm.do("end_session")
    assert step(tab) == "" and cast.campaign.guide == Guide.OFF


def test_it_is_dismissed_once_for_every_later_campaign(polymorph):
    assert found(polymorph.gm).guide == Guide.ON
    tab = guided(polymorph)
    polymorph.gm.do("dismiss_guide")
    assert step(tab) == ""
    assert (found(polymorph.gm).guide, found(polymorph.anna).guide) == (Guide.OFF, Guide.ON)


def test_a_long_campaign_has_none_and_makes_no_query_for_it(polymorph, monkeypatch):
    def dashboard():
        with CaptureQueriesContext(connection) as captured:
            html = polymorph.gm.get("dashboard").text
        return len(captured), "No more hints" in html

    dashboard()
    count, shown = dashboard()
    guided(polymorph)
    assert not shown and dashboard() == (count + 1, True)
    monkeypatch.setattr(guide, "MOST_EVENTS", polymorph.campaign.seq)
    assert dashboard() == (count, False)


@pytest.mark.parametrize("pages, left", [(2, Guide.ON), (3, Guide.OFF)])
def test_an_imported_campaign_or_world_has_none(polymorph, tmp_path, monkeypatch, pages, left):
    guided(polymorph)
    assert import_campaign(exported(polymorph.campaign)).seat.campaign.guide == Guide.OFF
    monkeypatch.setattr(guide, "MOST_IMPORTED", 2)
    for number in range(pages):
        (tmp_path / f"Page {number}.md").write_text("Words")
    call_command("import_files", polymorph.campaign.pk, *tmp_path.glob("*.md"), stdout=StringIO())
    assert polymorph.campaign.guide == left


def test_a_whisper_between_players_sends_the_gm_no_frame(polymorph):
    tab = guided(polymorph)
    polymorph.anna.do("say", text="/w Boris run")
    assert "html" not in tab.poll()


def test_the_latest_pages_that_were_opened_stay_at_hand_and_only_gms_hear_of_it(polymorph):
    gm = polymorph.gm
    gm.add("note", "Start", pinned=True)
    pages = [gm.add("note", f"Scene {number}") for number in range(OPENED + 1)]
    diary = polymorph.anna.do("add_page", name="Diary") and polymorph.campaign.notes.get(name="Diary")
    tab, others = Tab.of(gm, "dashboard"), [Tab.of(polymorph.anna, "table"), Tab.display(polymorph)]
    for page in pages:
        gm.do("read_page", page=page.pk)
    gm.do("put_page_away", page=pages[-1].pk)
    tab.poll()
    names = map(words_of, re.findall("<summary>.*?</summary>", element(tab.rest, "pinned-pages")))
    assert list(names) == ["Start", *(page.name for page in pages[1:-1])]
    assert not any({"html", "refresh"} & set(each.poll()) for each in others)
    assert gm.post("read_page", page=diary.pk).status_code == 404


def test_the_advice_is_marked_as_ours_and_is_linked_from_where_a_gm_meets_it(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    gm.do("rename", "darkness", value="Suspicion")
    gm.step(polymorph.campaign.settings, "darkness", 3)
    anna.roll("mental", 4)
    reference = gm.get("reference").text
    raising, price = (words_of(element(reference, key)) for key in ("when-to-raise", "good-price"))
    assert raising.startswith("Our advice, not the publisher's rule When to raise Suspicion")
    assert "“Twilight” (3–4)" in raising and price.startswith("Our advice, not the publisher's rule A good price")

    def links(person, *page, **query):
        return set(re.findall(r"#(when-to-raise|good-price)", person.get(*page, **query).text))

    assert links(gm, "dashboard") == links(gm, "glossary", term="darkness") == {"when-to-raise", "good-price"}
    assert links(anna, "sheet", anna.pk) == links(anna, "glossary", term="darkness") == set()


def test_the_home_page_says_what_each_game_is_and_brings(client, db):
    options = re.findall(r'<option value="(\w+)" data-pages="(\w*)"\s*>(.*?)</option>', client.get("/").text, re.S)
    assert {key for key, brings, _text in options if brings == "adventure"} == {"godbound", "godbound_full", "mazes"}
    assert all(": " in text for _key, _brings, text in options) and "scene" in {each[1] for each in options}


def test_russian_has_one_word_for_the_tier_and_another_for_the_pages():
    with translation.override("ru"):
        tier, pages = translation.pgettext("whose state the tier is", "Mood"), translation.gettext("World")
        assert tier not in (pages, "World")
