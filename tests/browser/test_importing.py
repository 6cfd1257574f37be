from playwright.sync_api import expect

from tests.browser.screens import PHONE, REFUSALS
from tests.transfer.support import CASES


def choose(screen, label, content):
    screen.field(label).set_input_files({"name": "файл (1).txt", "mimeType": "text/plain", "buffer": content})


def test_a_hero_is_previewed_and_then_its_campaign_moves_house(godbound, device):
    hero = (CASES / "foundry-migrated.json").read_bytes()
    anna = device(godbound.anna, godbound.anna.url("import_character"), size=PHONE).allow(REFUSALS)
    choose(anna, "The character's file", hero[:500])
    expect(anna.field("The character's file")).to_have_attribute("aria-invalid", "true")
    expect(anna.alert).to_contain_text("This file is cut off")
    choose(anna, "The character's file", hero)
    expect(anna.page.get_by_role("heading", name="Old Anvil")).to_be_focused()
    expect(anna.page.get_by_role("listitem").filter(has_text="19 was kept")).to_contain_text("full rules")
    expect(anna.alert).to_have_count(0)
    assert "Old Anvil" not in godbound.gm.read(godbound.gm.url("roster"))
    anna.tap("Import the character")
    expect(anna.alert).to_have_text("Imported: Old Anvil")

    # A first visit becomes a guest at its first try, and must still be able to make a second.
    campaign = godbound.gm.read(godbound.gm.url("export_campaign")).encode()
    host = device(path="/campaigns/import/")
    choose(host, "The campaign's file", hero)
    host.tap("Import the campaign")
    expect(host.alert).to_contain_text("This is not a campaign")
    choose(host, "The campaign's file", campaign)
    host.page.evaluate("Object.assign(importing.dataset, { whole: 4000, piece: 4000 })")  # As a huge file is sent.
    assert len(campaign) > 8000
    host.tap("Import the campaign")
    expect(host.page.get_by_role("listitem")).to_contain_text("second copy")
    host.tap(host.find("link", "Open the campaign"))
    expect(host.member("Old Anvil")).to_be_visible()
