"""The World as the party writes it."""

import zipfile
from io import BytesIO

from playwright.sync_api import expect

from tests.browser.controls.claims import works
from tests.transfer.test_pictures import painted


@works("open_page")
def test_a_vault_comes_in_and_the_party_writes_in_it(polymorph, hand, tmp_path):
    files = {
        "Journal.md": b"---\ntags: [log]\n---\nThe well is dry. ||A door.|| %%A trap.%%",
        "Places/Salt Ford.md": b"Shallow. ![[map.png]]",
        "Places/Salt Mine.md": b"Deep.",
        "art/map.png": painted("red", (300, 200)),
    }
    for name, data in files.items():
        (path := tmp_path / "Vault" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    gm = hand(polymorph.gm, "world")
    gm.find("link", "Bring in notes").click()
    gm.field("Or a folder").set_input_files(tmp_path / "Vault")
    gm.tap("Import what is ticked")
    gm.reads("The import is done")
    gm.go("world").send("Share with the players")
    gm.find("link", "Journal").click()
    anna = hand(polymorph.anna, path=gm.ready().page.evaluate("location.pathname"))
    anna.reads("Only the GM can edit this page")
    spoiler = anna.at(".markdown").get_by_text("A door.")
    expect(spoiler).to_be_hidden()
    anna.press("Show the spoiler")
    expect(spoiler).to_be_visible()

    with gm.writing():
        gm.tick("The party can edit")
    anna.unfold("Edit")
    expect(text := anna.field("Text")).to_have_value("The well is dry. ||A door.|| ")
    expect(spoiler).to_be_visible()
    text.press("Control+End")
    anna.page.keyboard.type("[[Crypt]] [[salt")
    expect(anna.page.get_by_role("option")).to_contain_text(["Salt Ford", "Salt Mine"])
    for key in ("ArrowDown", "ArrowUp", "Enter"):
        text.press(key)
    expect(text).to_have_value("The well is dry. ||A door.|| [[Crypt]] [[Salt Ford]]")
    anna.find("link", "Salt Ford").click()
    expect(anna.page.locator(".markdown img")).to_have_js_property("naturalWidth", 300)
    anna.find("link", "Journal", anna.ready().at("#backlinks")).click()

    gm.find("link", "Crypt").click()
    gm.ready().leave_by("Make the page")
    gm.find("link", "Journal", gm.at("#backlinks")).click()
    with gm.ready().writing():
        gm.untick("The party can edit")
    anna.reads("Only the GM can edit this page")
    with gm.go("world").page.expect_download() as download:
        gm.find("link", "Download as Markdown").click()
    assert b"A trap." in zipfile.ZipFile(BytesIO(download.value.path().read_bytes())).read("Journal.md")
