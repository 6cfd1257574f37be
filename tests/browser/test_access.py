"""Every page passes axe-core and fits its screen, in both themes and both languages."""

import re
from itertools import combinations
from math import dist

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse

from sheets.characters.colours import COLOURS
from tests.browser.games import Person
from tests.browser.screens import LAPTOP

pytestmark = pytest.mark.sweep

NARROW = {"width": 360, "height": 740}
ZOOMED = {"width": LAPTOP["width"] // 2, "height": LAPTOP["height"] // 2}  # A laptop at 200%.
AXE = Axe().axe_script
FINDINGS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target} ${node.failureSummary}`));
}"""
# The dock and the bar cover whatever is scrolled under them, which axe would take for a small target.
UNFOLD = """() => {
  for (const fold of document.querySelectorAll("details:not(.pop)")) fold.open = true;
  for (const part of document.querySelectorAll(".away")) part.style.display = "grid";
  for (const animation of document.getAnimations()) animation.cancel();
  for (const stuck of document.querySelectorAll("#dock, .bar")) stuck.style.position = "relative";
}"""
OPEN_MENUS = "document.querySelectorAll('details.pop').forEach((menu) => (menu.open = true))"
OVERFLOW = "Math.max(...[...document.querySelectorAll('html, main')].map((box) => box.scrollWidth - box.clientWidth))"

# Each character's colour as a point in OKLab.
OWN_COLOURS = """(count) => Array.from({ length: count }, (_, place) => {
  const name = document.body.appendChild(document.createElement("b"));
  name.dataset.colour = place + 1;
  const [light, chroma, hue] = getComputedStyle(name).color.match(/[0-9.]+/g).map(Number);
  return [light, chroma * Math.cos((hue * Math.PI) / 180), chroma * Math.sin((hue * Math.PI) / 180)];
})"""

# Each language has one size. Colours are checked in both themes, and every other rule in one.
readers = pytest.mark.parametrize(
    "language, size, themes", [("en", LAPTOP, "dark light"), ("ru", NARROW, "light dark")]
)


def contrast(screen, theme):
    screen.page.emulate_media(color_scheme=theme)
    return screen.page.evaluate(FINDINGS, {"runOnly": ["color-contrast", "link-in-text-block"]})


def findings(screen, path, themes):
    page, (first, second) = screen.page, themes.split()
    page.emulate_media(color_scheme=first, reduced_motion="reduce")
    screen.open(path)
    page.evaluate(AXE)
    page.evaluate(UNFOLD)
    found = page.evaluate(FINDINGS, {"runOnly": ["target-size", "color-contrast", "link-in-text-block"]})
    page.emulate_media(color_scheme=second)
    page.evaluate(OPEN_MENUS)
    found += page.evaluate(FINDINGS, {})
    size = page.viewport_size
    page.set_viewport_size(ZOOMED if size == LAPTOP else size)
    if extra := page.evaluate(OVERFLOW):
        found.append(f"scrolls sideways by {extra} px at {page.viewport_size}")
    page.set_viewport_size(size)
    return [f"{path}: {finding}" for finding in found]


def audit(screen, paths, themes):
    found = [finding for path in paths for finding in findings(screen, path, themes)]
    assert not found, "\n".join(found)


def play_a_little(game, faces):
    """So that the pages show a request, a question, a foe, a clock, a handout, and entries of each tone."""
    gm, anna = game.gm, game.anna
    gm.do("start_session")
    gm.do("add_opponents", name="Bell warden")
    gm.do("reveal_opponents")
    gm.do("add", "clock", name="The tide", size=6)
    gm.do("add", "note", name="A letter")
    anna.do("add_to_sheet", anna.character, "item", name="Rope")
    anna.do("say", text="Тише!", secret="on")
    if game.system == "godbound":
        anna.do("add_weapon", anna.character, pattern="light")
        for kind in ("gift", "word", "project"):
            anna.do("add_to_sheet", anna.character, kind, name="Sea")
    what, rolled = {"godbound": ("evasion", (20, 1)), "polymorph": ("mental", (2, 1))}[game.system]
    faces(*rolled)
    for _face in rolled:
        anna.do("roll", anna.character, what=what)
    gm.do("ask", what=what, characters=[anna.character], audience="public")


@readers
def test_the_pages_of_a_system(game, device, faces, language, size, themes):
    play_a_little(game, faces)
    gm = game.gm
    paths = [game.anna.home, game.display, gm.url("print", game.anna.character)]
    paths += map(gm.url, ["dashboard", "new_character", "reference", "settings"])
    audit(device(gm, size=size, language=language), paths, themes)


@readers
def test_a_players_pages(godbound, device, faces, language, size, themes):
    play_a_little(godbound, faces)
    anna = godbound.anna
    paths = [anna.home, godbound.boris.home, *map(anna.url, ["table", "roster", "import_character", "other_seats"])]
    paths += [anna.url("history", anna.character), anna.url("manage_character", anna.character)]
    audit(device(anna, size=size, language=language), paths, themes)


@readers
def test_the_world_the_library_and_downtime(godbound, device, language, size, themes):
    gm, anna = godbound.gm, godbound.anna
    anna.do("add_to_sheet", anna.character, "project", name="Dam")
    gm.do("add_to_library", kind="librarypower", name="Undertow", group="Sea")
    for name in ("Town", "Guild"):
        gm.do("add_faction", name=name)
    page = re.search(rf"{gm.url('world')}\d+/", gm.read(gm.url("world")))[0]
    paths = [page, *map(gm.url, ["world", "downtime", "library", "import_list"]), gm.url("search") + "?q=town"]
    audit(device(gm, size=size, language=language), paths, themes)


@readers
def test_the_other_pages(polymorph, device, faces, server, demo, language, size, themes):
    play_a_little(polymorph, faces)
    paths = ["/", *map(polymorph.gm.url, ["people", "game", "recap", "print_blank"]), reverse("account")]
    audit(device(polymorph.gm, "/", size=size, language=language), paths, themes)
    paths = [
        polymorph.join,
        demo["godbound"]["gm"],
        *map(reverse, ["sign_in", "register", "import_campaign"]),
        "/lost/",
    ]
    audit(device(Person(server), size=size, language=language).allow("status of 404"), paths, themes)


def test_each_tier_keeps_its_contrast(polymorph, device, faces):
    play_a_little(polymorph, faces)
    gm = device(polymorph.gm, reduced_motion="reduce")
    gm.page.evaluate(AXE)
    for tier, steps in [("Twilight", 2), ("Grim", 1)]:  # Everyone is away, which counts as one player.
        gm.button("Raise Darkness").click(click_count=steps)
        gm.find("status", "Darkness").get_by_text(tier).wait_for()
        gm.page.evaluate(UNFOLD)
        assert contrast(gm, "dark") + contrast(gm, "light") == [], tier
    for theme in ("dark", "light"):
        gm.page.emulate_media(color_scheme=theme)
        assert min(dist(*pair) for pair in combinations(gm.page.evaluate(OWN_COLOURS, COLOURS), 2)) > 0.08, theme
