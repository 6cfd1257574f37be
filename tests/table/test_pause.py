"""Any seat can stop the table, and nothing tells which."""

from sheets.models import Campaign, Event
from tests.table.tabs import Tab, element
from tests.transfer.support import exported, import_campaign


def is_paused(tab):
    tab.poll()
    return "asks the table to stop" in element(tab.rest, "pause")


def test_every_screen_shows_it_until_the_gm_goes_on(cast):
    gm, anna, boris = cast.gm, cast.anna, cast.boris
    tabs = [Tab.of(gm, "dashboard"), Tab.of(gm, "table"), Tab.of(boris, "sheet", boris.pk), Tab.wide(boris)]
    tabs += [Tab.of(boris, "roster"), Tab.display(cast)]
    assert not any(map(is_paused, tabs))
    anna.do("pause")
    boris.do("say", text="Still here")
    assert all(map(is_paused, tabs)) and "Still here" in gm.log()[0]
    assert ["Go on" in tab.rest for tab in tabs] == [True, True, False, False, False, False]
    gm.do("go_on")
    assert not any(map(is_paused, tabs))


def test_a_page_with_no_feed_has_the_button_and_asks_for_the_pause(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    for person, name in ((gm, "make_pack"), (anna, "import_character")):
        page = person.get(name).text
        assert person.url("pause") in page and person.url("knocks") in page and not element(page, "pause").count("stop")
    anna.do("pause")
    news = [element(person.get("knocks").text, "pause") for person in (gm, anna)]
    assert [("to stop" in each, "Go on" in each) for each in news] == [(True, True), (True, False)]


def test_nothing_that_is_stored_says_who_asked(polymorph):
    anna, boris = polymorph.anna, polymorph.boris
    polymorph.gm.do("start_session", present=boris.seat.pk)
    before = polymorph.campaign.seq
    anna.client.post(anna.url("pause"), headers={"Gloaming-Key": "tap"})
    boris.do("pause")
    event = Event.objects.get(seq__gt=before)
    assert (event.seat, event.author, event.character, event.reader, event.data) == (None, "", None, None, {})
    assert (event.key, event.changes.count()) == (":tap", 0)
    assert polymorph.campaign.seats.get(pk=anna.seat.pk).away
    copy = import_campaign(text := exported(polymorph.campaign)).seat.campaign
    assert exported(copy) == text and Campaign.objects.get(pk=copy.pk).paused
    assert copy.events.filter(kind="pause", seat=None, author="").count() == 1


def test_a_tap_that_is_sent_again_does_not_stop_the_table_twice(polymorph):
    def tap():
        polymorph.anna.client.post(polymorph.anna.url("pause"), headers={"Gloaming-Key": "tap"})
        return polymorph.campaign.paused

    assert tap()
    polymorph.gm.do("go_on")
    assert not tap()
