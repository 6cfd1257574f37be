"""The dashboard in a fight."""

from playwright.sync_api import expect

from tests.browser.controls.furnishing import add_opponent, edit_newest
from tests.browser.screens import LAPTOP, PHONE

TABLETS = [{"width": 1024, "height": 768}, {"width": 768, "height": 1024}]
# The texts that are cut short, and whether the page scrolls sideways.
CUT = """() => [
  ...[...document.querySelectorAll(".member-name a, .states .caption, .foe-name, .victims span")]
    .filter((name) => name.clientWidth && name.scrollWidth > name.clientWidth + 1).map((name) => name.textContent),
  ...(document.documentElement.scrollWidth > innerWidth ? ["the page"] : []),
]"""
# The words that run over two lines.
BROKEN = """(elements) => elements.flatMap(({ firstChild: text }) => [...text.data.matchAll(/\\S+/g)].filter((word) => {
  const range = new Range();
  range.setStart(text, word.index), range.setEnd(text, word.index + word[0].length);
  return range.getClientRects().length > 1;
}).map(String))"""
UNCOVERED = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [y + 2, y + height - 2].every((at) => element.contains(document.elementFromPoint(x + width / 2, at)));
}"""


def test_a_fight_takes_the_room_and_an_effect_runs_out(godbound, device):
    for name in ("Orrin", "Wren", "Тихон", "Kestrel of the Long Marsh"):
        godbound.add_player(name, name=name)
    gm = device(godbound.gm)
    expect(gm.field("Add a clock")).to_be_visible()
    godbound.gm.do("set_round", round=1)
    expect(gm.button("Next round")).to_be_visible()
    fight = gm.page.locator("#fight").bounding_box()
    assert fight["width"] >= 540 and fight["y"] + 600 <= 768

    brann = gm.member("Brann")
    gm.tap(gm.fold("Brann", brann))
    expect(gm.roll_button("Charisma", brann)).to_be_visible()
    godbound.gm.do("add_opponents", name="Wight")
    godbound.gm.do("reveal_opponents")
    expect(gm.chip("Wight", brann)).to_be_visible()
    gm.field("Add an effect", brann).fill("Blinded")
    gm.field("Add an effect", brann).press("Enter")
    expect(gm.button("End the effect: Blinded", brann)).to_be_visible()
    expect(gm.member("Kestrel")).to_be_in_viewport(ratio=1)
    wight = gm.page.locator(".foe")
    gm.tap(gm.fold("Details", wight))
    gm.field("Add an effect", wight).fill("Burning")
    gm.field("Add an effect", wight).press("Enter")
    expect(gm.button("End the effect: Burning", wight)).to_be_visible()
    gm.tap("Next round")
    expect(brann).to_contain_text("last round")
    expect(gm.button("End the effect", wight)).to_have_count(0)
    gm.tap("Next round")
    expect(brann).not_to_contain_text("Blinded")
    expect(gm.field("Add a clock")).to_be_in_viewport()


def test_xp_is_awarded_to_those_who_came_when_the_session_has_ended(godbound, device):
    gm = device(godbound.gm)
    gm.fold("Start a session").click()
    gm.chip("Boris").uncheck()
    gm.tap("Begin")
    gm.tap("End the session")
    gm.fold("Award XP").click()
    gm.field("XP for each").fill("3"), gm.field("XP for each").press("Enter")
    expect(gm.latest).to_contain_text("XP 0 → 3")
    expect(gm.latest).not_to_contain_text("Brann")


def test_six_heroes_a_boss_and_two_mobs_keep_to_the_screen(godbound, device, faces):
    for name in ("Светозара Огнегривая", "Мстислав Чернобородый", "Тихон", "Kestrel of the Long Marsh"):
        player = godbound.add_player(name, name=name)
        edit_newest(player, "hero", player.home, reduction=1)
    boss = add_opponent(godbound, "Архонт Пепельного Престола", hit_dice=40)
    for number in range(20):
        godbound.gm.do("add_to_foe", boss, "foepower", name=f"Пепельный венец {number}")
    godbound.gm.do("add_opponents", name="Паромщики соляных равнин", mob="large")
    godbound.gm.do("add_to_library", kind="foe", name="Ловчие утонувших улиц")
    godbound.gm.do("set_round", round=1)
    gm = device(godbound.gm, language="ru", has_touch=True)
    gm.tap(gm.fold("Add foes"))
    gm.page.locator("#new-opponent").fill("лов")
    gm.page.locator(".found button").click()
    expect(gm.page.locator("#new-opponent")).to_be_hidden()
    expect(gm.fold("Add foes")).to_be_focused()
    godbound.gm.do("reveal_opponents")
    names, arrow = gm.page.locator(".foe-name"), gm.page.locator(".foe > details > summary").first
    expect(gm.page.locator(".lurking")).to_have_count(0)
    for size in (LAPTOP, *TABLETS):
        gm.page.set_viewport_size(size)
        arrow.click()
        expect(gm.page.locator(".foe-editor")).to_contain_text("венец 19")
        assert gm.until(lambda: all(name.evaluate(UNCOVERED) for name in names.all())), size
        expect(gm.page.locator(".member-name a").last).to_be_in_viewport(ratio=1)
        assert gm.page.evaluate(CUT) == [], size
        arrow.click()

    gm.page.set_viewport_size(PHONE)
    faces(*[20, 6] * 6)
    godbound.gm.do("roll_for_foe", boss, what="attack", everyone="on", at_each="on")
    godbound.anna.do("say", text="Ай!")
    expect(gm.latest).to_contain_text("Ай!")
    assert gm.button("Apply damage").evaluate(UNCOVERED) and gm.page.evaluate(CUT) == []
    gm.page.set_viewport_size(TABLETS[1])
    expect(gm.page.locator(".due .entry-lines > p").last).to_be_in_viewport()
    assert gm.button("Apply damage").evaluate(UNCOVERED)
    gm.page.locator(".more-rolls > summary").first.click()
    expect(gm.page.locator(".more-rolls .attack").first).to_be_visible()
    assert gm.page.locator(".member").first.evaluate("card => card.scrollWidth <= card.clientWidth")
    assert gm.page.locator(".more-rolls .roll-name").evaluate_all(BROKEN) == []
    godbound.anna.do("roll", godbound.anna.character, what="charisma")
    gm.page.set_viewport_size(PHONE)
    expect(gm.latest.locator(".sentence")).to_be_hidden()
    assert gm.latest.locator(".verdict").evaluate("it => it.scrollWidth <= it.clientWidth")
    gm.tap("Apply damage")
    expect(gm.latest).to_contain_text("9 → 7")

    gm.page.set_viewport_size(TABLETS[0])
    godbound.gm.do("ask", what="spirit", characters=[player.character])
    name = gm.page.locator(".answers .grow > b")
    name.evaluate("name => name.textContent = 'Мстислав Чернобородый'")
    assert name.evaluate_all(BROKEN) == []
