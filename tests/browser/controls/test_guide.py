"""A new GM follows the next step, and runs an adventure from the dashboard."""

from django.urls import resolve, reverse
from playwright.sync_api import expect

from tests.browser.controls.claims import works
from tests.browser.games import ANNA, Person


@works("read_page put_page_away dismiss_guide")
def test_a_new_gm_reads_the_adventure_and_starts(server, hand):
    person, player = Person(server), Person(server)
    person.home = person.post(reverse("new_campaign"), name="Ford", system="polymorph", empty="on")
    person.campaign = player.campaign = resolve(person.home).kwargs["campaign_id"]
    start, ford = (resolve(person.post(person.url("add_page"), name=name)).kwargs["pk"] for name in ("Start", "Ford"))
    person.do("edit", "note", start, "gm_text", value="Wait.\n\n" * 40 + "Go to [[Ford]]")
    person.do("edit", "note", start, "pinned", value="on")
    person.do("edit", "note", ford, "text", value="The water is black" + "\n\nIt rains." * 60)
    gm = hand(person)
    step, pages = gm.at("#next-step"), gm.at("#pinned-pages")
    with gm.writing():
        gm.press(gm.find("link", "Read it"))
    gm.reads("Open the display", within=step)
    with gm.writing():
        gm.press(gm.find("link", "Ford", pages))
    expect(gm.fold("Ford")).to_be_focused()
    expect(pages.get_by_text("Go to")).to_be_hidden()
    expect(pages.get_by_text("The water is black")).to_be_in_viewport()
    expect(gm.reload().page.get_by_text("The water is black")).to_be_in_viewport()
    with gm.writing():
        gm.tick("Everyone", pages)
    gm.logs("Ford")
    gm.send("Put away")
    expect(gm.fold("Ford")).to_have_count(0)

    player.post("/join/" + gm.field("Invitation link").input_value().partition("/join/")[2], name="Anna")
    gm.reads("Still choosing: Anna", within=step)
    player.do("create_character", **ANNA)
    gm.send("Everyone is here")
    gm.logs("Game session 1 begins", "Anna")
    expect(gm.page.get_by_text("Who is here?")).to_have_count(0)
    gm.press("Ask for the first roll")
    expect(gm.field("Who sees it")).to_be_visible()
    gm.send("No more hints")
    expect(step).to_have_count(0)
