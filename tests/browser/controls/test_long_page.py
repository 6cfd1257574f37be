"""What a GM needs beside a long page on the dashboard."""

from django.urls import resolve, reverse
from playwright.sync_api import expect

from tests.browser.games import Person

WIDE = "| Roll | " + "Consequences | " * 12 + "\n" + "|---" * 13 + "|\n\n"


def test_a_long_page_buries_neither_clocks_nor_a_lone_hazard_and_keeps_a_table_whole(server, hand):
    person = Person(server)
    person.home = person.post(reverse("new_campaign"), name="Ford", system="polymorph", empty="on")
    person.campaign = resolve(person.home).kwargs["campaign_id"]
    page = resolve(person.post(person.url("add_page"), name="Start")).kwargs["pk"]
    person.do("edit", "note", page, "text", value=WIDE + "Wait.\n\n" * 60)
    person.do("edit", "note", page, "pinned", value="on")
    person.do("add", "clock", name="Frost", size=4)
    gm = hand(person)
    with gm.writing():
        gm.press(gm.find("link", "Read it"))
    table = gm.at("#pinned-pages table")
    expect(table).to_be_visible()
    short, long = (table.locator("th").nth(n).bounding_box()["width"] for n in (0, 1))
    assert long > 1.5 * short and table.bounding_box()["width"] <= gm.at(".aside").bounding_box()["width"]
    expect(gm.at("#clocks")).to_be_visible()
    assert gm.at("#clocks").bounding_box()["y"] < table.bounding_box()["y"]

    person.do("add_opponents", name="Dough")
    expect(gm.at(".opponent")).to_be_in_viewport()
    assert gm.at(".opponent").bounding_box()["y"] < table.bounding_box()["y"]

    # A warning in a column, as of a server that phones cannot reach, must not make the whole screen scroll.
    gm.at("#invite").evaluate("fold => fold.insertAdjacentHTML('beforeend', '<p class=notice>No phones</p>')")
    gm.page.get_by_text("Wait.").last.scroll_into_view_if_needed()
    expect(gm.at(".tonight")).to_be_in_viewport()

    # A request is seen from wherever the page is read, and the page keeps its place.
    person.do("deal_party", count=3)
    person.do("add_seat", name="Dima")
    gm.press(gm.find("link", "Make one"))
    with gm.leaving():
        gm.press(gm.button("Take").first)
    last = gm.page.get_by_text("Wait.").last
    last.scroll_into_view_if_needed()
    gm.send("Ask", gm.unfold("Ask for a roll"))
    expect(gm.button("Roll for them")).to_be_in_viewport()
    expect(last).to_be_in_viewport()
