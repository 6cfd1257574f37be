from playwright.sync_api import expect


def test_a_message_reaches_the_table(game, device):
    anna, gm = device(game.anna), device(game.gm)
    anna.say("Hello")
    expect(gm.latest).to_contain_text("Hello")
