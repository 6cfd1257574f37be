"""One tap uses a power on several foes, and the GM settles it in two."""

import re

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def add(person, kind, name, **values):
    person.do("add_to_sheet", person.character, kind, name=name)
    pk = max(map(int, re.findall(rf'id="{kind}-(\d+)"', person.read(person.home))))
    for field, value in values.items():
        person.do("edit", kind, pk, field, value=value)


def test_an_artifacts_power_strikes_several_foes(godbound, device, faces):
    add(godbound.anna, "artifact", "Bell", essence=3)
    terms = {"roll": "damage", "straight": "on", "several": "on", "resisted_by": "evasion", "halves": "on"}
    add(godbound.anna, "gift", "Toll", source="artifact", word="Bell", points=2, or_day="on", **terms)
    for name in ("Wight", "Ghoul"):
        godbound.gm.do("add_opponents", name=name, hit_dice=9)
    godbound.gm.do("reveal_opponents")
    anna, gm = device(godbound.anna, size=PHONE), device(godbound.gm)
    for chip in ("Several", "Wight", "Ghoul"):
        anna.page.get_by_role("checkbox", name=chip, exact=True).check()
    faces(6, 20, 1)
    anna.part("Powers")
    anna.tap(anna.page.get_by_role("button", name=re.compile(r"Use Toll\s*: for the day")).first)
    expect(anna.page.locator(".artifact-essence").first).to_contain_text("1/3")
    gm.tap("Roll their saves")
    expect(anna.latest).to_contain_text("Wight: saves → Damage: 3")
    gm.tap("Apply damage")
    expect(gm.latest).to_contain_text("Ghoul: Hit dice 9 → 3")
