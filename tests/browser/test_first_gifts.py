"""The step of creation that is redrawn while it is being filled in."""

from playwright.sync_api import expect

from tests.browser.games import Game
from tests.browser.screens import PHONE


def test_a_newcomer_picks_and_types_gifts_and_the_points_follow(server, device):
    game = Game(server, "godbound")
    shelve = (
        "from sheets.godbound.models import LibraryPower as P\n"
        "for name, word in [('Undertow', 'Sea'), ('Long shadow', 'Night')]:\n"
        f"    P.objects.create(campaign_id={game.gm.campaign}, name=name, word=word, text='It pulls.', shown=True)"
    )
    server.manage("shell", "-c", shelve)
    screen = device(game.add_player("Vera"), size=PHONE)
    page, points = screen.page, screen.page.locator("#points")
    page.locator("#name").fill("Wren")
    page.get_by_role("heading", name="Words and Gifts").click()
    page.get_by_label("Word 1").fill("Sea")
    page.locator("summary", has_text="in the library").click()
    page.get_by_role("checkbox", name="Undertow").check()
    expect(points).to_have_text("points: 1 of 6")
    page.get_by_role("searchbox").fill("sha")
    page.keyboard.press("Enter")
    page.get_by_role("checkbox", name="Long shadow").check()
    expect(points).to_have_text("points: 3 of 6")
    page.locator("#gift1").fill("Salt crown")
    page.locator("#gift1_rank").select_option("greater")
    expect(points).to_have_text("points: 5 of 6")
    expect(page.locator("#gift2")).to_be_visible()
    screen.tap(screen.button("Create the character"))
    for name in ("Undertow", "Long shadow", "Salt crown"):
        expect(page.locator("main:has(#identity)")).to_contain_text(name)
