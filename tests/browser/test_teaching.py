"""A newcomer's first screen on a phone."""

import re

import pytest
from django.urls import resolve, reverse
from playwright.sync_api import expect

from tests.browser.games import Person
from tests.browser.screens import PHONE

PITCH = "Бывшая смотрительница маяка: читает чужие карты и не умеет молчать, когда в них врут. Пришла сюда за братом."
IS_WHOLE = "(it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 2"
UNDER_THE_DOCK = """() => [...document.querySelectorAll("#rolls button.roll")]
  .filter((roll) => roll.getBoundingClientRect().bottom > dock.getBoundingClientRect().top)
  .map((roll) => roll.value)"""
# With every link, and in each tier: whatever is cut, breaks a word or takes a line too many.
SPOILT_IN_THE_BAR = """() => ["Светел", "При факелах", "Беспросветен"].flatMap((tier) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const [name, nav, menu, word] = [".campaign-name", ".bar > nav", "#menu", ".tier b"].map((each) => all(each)[0]);
  [word.textContent, all("#treasure .tier b")[0].textContent] = [tier, "При деньгах"];
  for (const link of nav.children) link.hidden = false;
  return [
    ...all(".bar, .bar > nav, .campaign-name, .tier").filter((it) => it.scrollWidth > it.clientWidth + 1),
    ...[name].filter((it) => it.scrollHeight > it.clientHeight + 4),
    ...[nav, menu].filter((it) => it.offsetTop + it.offsetHeight > 60),
    ...[word].filter((it) => it.offsetHeight > 30),
  ].map((it) => `${tier}: ${it.className}`);
})"""


def settings_of(gm):
    return re.search(r"polymorphsettings/(\d+)/", gm.read(gm.home))[1]


def test_the_first_screen_teaches_and_keeps_its_rolls(game, device, faces):
    gm, what = game.gm, "Strength" if game.system == "godbound" else "Books"
    if game.system == "polymorph":
        gm.do("edit", "polymorphsettings", settings_of(gm), "game", value="mazes")
    game.anna.do("edit", "character", game.anna.character, "description", value=PITCH)
    anna = device(game.anna, size=PHONE, language="ru")
    primer, card = anna.page.locator("#primer"), anna.page.get_by_role("dialog")
    expect(primer).to_contain_text(PITCH)
    assert anna.page.evaluate(UNDER_THE_DOCK) == []

    gm.do("stage_title", name="Ворота кургана, полночь. Прилив уже близко, и на камнях лежит соль")
    expect(anna.fold("On the stage")).to_be_visible()
    expect(anna.page.locator("#stage h2")).to_be_hidden()
    expect(anna.roll_button(what)).to_be_in_viewport(ratio=1)
    anna.tap(anna.fold("On the stage"))
    expect(anna.page.locator("#stage h2")).to_be_in_viewport()

    anna.button("How to play").press("Enter")
    expect(card).to_contain_text(anna.t(what))
    anna.page.keyboard.press("Escape")
    expect(anna.button("How to play")).to_be_focused()

    faces(2)
    anna.tap(anna.roll_button(what))
    expect(primer).to_be_hidden()
    anna.tap(anna.latest.locator(".what"))
    expect(card.locator("dt").first).to_have_text(anna.t(what))
    anna.tap("Got it")
    expect(card).to_be_hidden()


@pytest.mark.parametrize(("system", "key"), [("godbound", "godbound"), ("polymorph", "mazes")])
def test_an_adventures_first_night_fits_its_screens(server, device, faces, system, key):
    gm, vera = Person(server), Person(server)
    gm.poster.addheaders = [("Accept-Language", "ru")]
    gm.home = gm.post(reverse("new_campaign"), name="Первая ночь в клубе", system=system, game=key)
    gm.campaign = vera.campaign = resolve(gm.home).kwargs["campaign_id"]
    vera.post(re.search(r"/join/[\w-]+/", gm.read(gm.home))[0], name="Вера")
    phone = device(vera, vera.url("new_character"), size=PHONE, language="ru")
    assert phone.page.locator(".campaign-name").evaluate(IS_WHOLE)
    assert phone.page.locator(".campaign-name").bounding_box()["height"] >= 44
    assert phone.page.locator(".bar").bounding_box()["height"] < 100
    phone.tap(phone.find("link", "Or make your own"))
    expect(phone.button("Surprise me")).to_be_in_viewport()

    lines = phone.page.locator("#listed li:has(.pitch)").all()
    phone.tap("Take", max(lines, key=lambda line: len(line.locator(".pitch > p").last.inner_text())))
    expect(phone.page.locator("#primer")).to_be_visible()
    assert phone.ready().page.evaluate(UNDER_THE_DOCK) == []
    if key == "mazes":
        phone.page.set_viewport_size({"width": 360, "height": 740})
        assert (
            len({chip.bounding_box()["y"] for chip in phone.page.locator("#rolls .options .chip:visible").all()}) == 1
        )
        phone.page.evaluate("scrollTo(0, 0)")
        gm.do("step", "polymorphsettings", settings_of(gm), "darkness", by=2)
        expect(phone.page.locator("#counters")).to_have_attribute("data-tier", "twilight")
        assert not {"conflict", "resistance"} & set(phone.page.evaluate(UNDER_THE_DOCK))
        gm.do("step", "polymorphsettings", settings_of(gm), "darkness", by=-2)
        gm.do("say", text="Начали")
        expect(phone.latest).to_contain_text("Начали")
        phone.page.set_viewport_size(PHONE)

    for name in ("Утопленник из слободы", "Сборщик старых долгов", "Большая вода в низине", "Приказчик из конторы"):
        gm.do("add_opponents", name=name)
    gm.do("reveal_opponents")
    targets = phone.page.locator("#rolls [name=target]")
    expect(targets).to_have_count(4)
    assert len({round(each.bounding_box()["y"]) for each in targets.all()}) <= 2
    assert not {"attack", "fray", "effect", "door", "healing"} & set(phone.page.evaluate(UNDER_THE_DOCK))
    if key != "mazes":
        return

    faces(3)
    phone.tap(phone.page.locator("#rolls [value=mental]"))
    expect(phone.page.locator("#primer")).to_be_hidden()
    assert "effect" not in phone.page.evaluate(UNDER_THE_DOCK)

    phone.page.locator("#vitals .tracker input").first.fill("0"), phone.page.keyboard.press("Enter")
    expect(phone.page.locator(".fallen")).to_contain_text(phone.t("Death's Door"))
    expect(phone.page.locator(".fallen")).to_be_in_viewport(ratio=1)
    assert "door" not in phone.page.evaluate(UNDER_THE_DOCK)

    gm.do("edit", "campaign", gm.campaign, "name", value="Четверговые подземелья")
    laptop, tablet = (device(gm, language="ru", has_touch=touch) for touch in (False, True))
    for screen in (laptop, tablet, phone):
        for width in (1024, 1121, 1200, 1280, 1359, 1366, 1441, 1505, 1585, 1793, 1920):
            screen.page.set_viewport_size({"width": width, "height": 720})
            assert screen.page.evaluate(SPOILT_IN_THE_BAR) == [], width
    laptop.page.set_viewport_size({"width": 1280, "height": 720})
    laptop.tap(laptop.fold("Encounters"))
    laptop.tap(laptop.page.locator("#fight [hx-post*=encounter]").first)
    toast, bar = (laptop.page.locator(each).bounding_box() for each in (".toast", ".bar"))
    assert toast["y"] >= bar["y"] + bar["height"]

    for key in ("skint", "flush", "encumbered"):
        gm.do("rename", key, value="В долгах как в шелках")
    for screen, width in ((laptop, 1366), (phone, 360)):
        screen.page.set_viewport_size({"width": width, "height": 740})
        expect(screen.page.locator("#treasure")).to_contain_text("В долгах как в шелках")
    assert laptop.page.locator(".bar > nav").bounding_box()["height"] < 50
    number, spend = (phone.page.locator(f"#treasure {each}").first.bounding_box() for each in (".figure", "summary"))
    assert number["x"] + number["width"] <= spend["x"]
