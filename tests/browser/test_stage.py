"""The stage, on a display and a phone."""

import re

from playwright.sync_api import expect

from tests.browser.controls.furnishing import configure
from tests.browser.screens import PHONE

# What is cut short, or has a word broken in two.
SPOILT = """(names) => names.filter((name) => {
  const [text, word] = [name.firstChild, document.createRange()];
  const isBroken = [...text.data.matchAll(/\\S+/g)].some(({ 0: letters, index }) => {
    word.setStart(text, index);
    word.setEnd(text, index + letters.length);
    return word.getClientRects().length > 1;
  });
  return isBroken || name.scrollWidth > name.clientWidth;
}).map((name) => name.textContent)"""


def test_a_price_that_is_half_typed_outlives_anothers_answer(polymorph, device, faces):
    configure(polymorph, darkness=3)
    gm, phone = device(polymorph.gm, polymorph.gm.url("table")), device(polymorph.anna, size=PHONE)
    for typist, other, answer in ((phone, gm, "Pay the price"), (gm, phone, "Refuse")):
        faces(4)
        phone.tap(phone.roll_button("Mental"))
        typist.field("What it costs").fill("the torch d")
        expect(typist.reload().field("What it costs")).to_have_value("the torch d")
        other.field("What it costs").fill("a boot")
        other.tap(answer)
        expect(typist.field("What you typed")).to_have_value("the torch d")
        expect(typist.reload().field("What you typed")).to_have_value("the torch d")
        expect(other.field("What it costs")).to_have_count(0)
        typist.tap("Discard my change")
        for each in (typist, other):
            expect(each.page.locator(".unsaved .card")).to_have_count(0)
            each.page.wait_for_function("() => !Object.keys(localStorage).join().includes('gloaming-draft')")


def test_long_names_are_whole_on_the_display_and_a_phone(polymorph, device):
    gm, anna = polymorph.gm, polymorph.anna
    gm.do("switch_piece", "treasure", value="on")
    gm.do("edit", "character", anna.character, "name", value="Ильза Черноводская из Запечья")
    heroes = [anna, polymorph.boris, *(polymorph.add_player(str(n), name=f"Добрыня Колокольный {n}") for n in range(3))]
    gm.do("ask", what="mental", characters=[each.character for each in heroes])
    gm.do("stage_title", name="The ford")
    display = device(path=polymorph.display, language="ru")
    names = display.page.locator(".member-name > b")
    assert names.count() == 5 and names.evaluate_all(SPOILT) == []
    expect(display.page.locator("#waiting b").last).to_be_in_viewport(ratio=0.99)

    phone = device(anna, size={"width": 360, "height": 640}, language="ru")
    expect(phone.page.locator("#stage h2")).to_be_hidden()
    assert phone.page.locator("#identity textarea").evaluate("(name) => name.scrollHeight - name.clientHeight") <= 2
    assert phone.page.locator("#counters .track").bounding_box()["width"] > 300
    phone.open(anna.url("reference"))
    assert min(each.bounding_box()["width"] for each in phone.page.locator(".tinted small").all()) > 150


def test_a_long_word_for_hit_points_leaves_their_buttons_in_the_box(godbound, device):
    godbound.gm.do("rename", "hp", value="Жизненная стойкость")
    phone = device(godbound.anna, size={"width": 360, "height": 640})
    box, heal = phone.page.locator("#vitals .health").bounding_box(), phone.button("Heal").bounding_box()
    assert heal["x"] + heal["width"] <= box["x"] + box["width"]


def test_a_price_and_a_roll_play_over_the_stage(polymorph, device, faces):
    anna = polymorph.anna
    gm, phone, display = device(polymorph.gm), device(anna, size=PHONE), device(path=polymorph.display)
    for _step in range(3):
        gm.page.keyboard.press("Alt+ArrowUp")
    expect(display.page.locator(".turning")).to_have_text("Twilight")
    faces(4, 2)
    phone.tap(phone.roll_button("Mental"))
    phone.field("What it costs").fill("the torch dies")
    phone.tap("Pay the price")
    polymorph.gm.do("stage_title", name="The ford")
    stage = display.find("region", "On the stage")
    for each in (stage, phone.find("region", "On the stage")):
        expect(each).to_contain_text("The ford")
    expect(display.page.locator("[data-pinned]")).to_have_count(0)
    expect(phone.roll_button("Resistance")).to_be_in_viewport()
    expect(stage).to_have_css("--gloom", "brightness(0.8) saturate(0.85)")
    expect(phone.page.locator(".stage")).to_have_css("--gloom", "")

    display.page.clock.install()
    gm.tap("Call in")
    expect(display.page.locator("[data-pinned]")).to_contain_text(re.compile("comes due.*the torch dies", re.S))
    expect(stage).to_have_css("opacity", "0")
    display.page.clock.run_for(12_000)
    expect(stage).to_have_css("opacity", "1")
    phone.tap(phone.roll_button("Mental"))
    expect(stage).to_have_css("opacity", "0")
    expect(display.latest).to_have_css("opacity", "1")
    display.page.clock.run_for(12_000)
    expect(stage).to_have_css("opacity", "1")
    expect(display.latest).to_have_css("opacity", "0")
    gm.tap("Take off")
    expect(stage).to_have_count(0)
    expect(display.latest).to_have_css("opacity", "1")


def test_a_page_goes_on_without_its_aside_and_comes_off_when_it_is_hidden(godbound, device):
    gm, phone = device(godbound.gm, godbound.gm.url("world")), device(godbound.anna, size=PHONE)
    gm.field("Title of a new page").fill("The abbey")
    gm.page.keyboard.press("Enter")
    gm.field("Text").fill("\tThe [[Drowner\nOswin|abbot]] is kind. %%He drowned\n\nthe miller.%% The well is dry.")
    expect(gm.page.locator(".aside")).to_have_text(["%%He drowned", "the miller.%%"])
    gm.chip("Everyone").check()
    gm.tap("Put the text on the display")
    stage = phone.find("region", "On the stage")
    expect(stage).to_contain_text("The abbot is kind. The well is dry.")
    gm.chip("Everyone").uncheck()
    expect(stage).to_have_count(0)
    expect(gm.button("Take off")).to_have_count(0)
    expect(phone.page.locator("body")).not_to_contain_text("abbey")


def test_the_oldest_of_many_prices_is_called_in(polymorph, device, faces):
    anna, home = polymorph.anna, polymorph.gm.read(polymorph.gm.home)
    settings = re.search(r"polymorphsettings/(\d+)/", home)[1]
    polymorph.gm.do("step", "polymorphsettings", settings, "darkness", by=3)
    for number in range(13):
        faces(4)
        anna.do("roll", anna.character, what="mental")
        seq = re.search(r'data-seq="(\d+)"', anna.read(anna.url("log")))[1]
        anna.do("answer", seq, question="price", answer="yes", note=f"Debt {number}.")
    gm = device(polymorph.gm)
    gm.find("link", "All that wait: 13").click()
    oldest = gm.ready().page.get_by_role("listitem").filter(has_text="Debt 0.")
    gm.tap("Call in", oldest)
    expect(oldest).to_have_count(0)
    assert "Debt 0." in anna.read(anna.url("table"))
