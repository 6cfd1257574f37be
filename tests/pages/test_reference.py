import pytest

from sheets.models import Campaign
from tests.pages.support import edit, html, queries, text


def rules(cast, **query):
    return text(cast.anna.get("reference", **query))


def test_godbound_follows_the_short_or_the_full_rules(godbound):
    short = rules(godbound)
    for line in ("d20 ≥ 21 − score", "d20 ≥ 15 − the better modifier", "16–17 +2 among the best 80–85%", "10 170 124"):
        assert line in short
    assert "Face ≤ 1 2–5 6–9 10+ Damage 0 1 2 4" in short
    assert "beyond human" not in short and "Saves at" not in short and "Darkness" not in short

    edit(godbound.gm, godbound.campaign.settings, "full_rules", "on")
    full = rules(godbound)
    for line in ("d20 ≥ 16 − level − the better modifier", "19 +4 beyond human 95%", "Saves at −4", "Heavy armour 3 2"):
        assert line in full


@pytest.mark.parametrize(
    ("game", "has", "lacks"),
    [
        ("basic", ["Danger"], ["Star", "Hearts", "Death's Door", "Essence"]),
        ("rebel_scum", ["Danger", "Star", "Blaster"], ["Hearts", "Stars", "Treasure"]),
        ("mazes", ["Paragon 4 4", "Sentinel 10 1", "Flush: 2–4", "Death's Door", "Hurt Blades"], ["Danger", "Mental"]),
    ],
)
def test_polymorph_shows_only_what_the_game_uses(polymorph, game, has, lacks):
    edit(polymorph.gm, polymorph.campaign.settings, "game", game)
    page = rules(polymorph)
    assert [word for word in has if word not in page] == []
    assert [word for word in lacks if word in page] == []


def test_the_chart_gives_each_roles_chances_by_action_and_tier(polymorph):
    head = "Expert Bright Twilight Grim Mental"
    assert f"{head} 75% 50% (75%) 50% Physical 50% 50% 50% Conflict 25% 25% 25% Resistance 25% 0% (25%) 0%" in rules(
        polymorph, vantage="nonsense"
    )
    assert f"{head} 100% 75% (100%) 75%" in rules(polymorph, competent=1)
    assert f"{head} 94% 75% (94%) 75%" in rules(polymorph, vantage="advantage")
    assert "Tank Bright Twilight Grim Mental 9% 4% (9%) 4%" in rules(polymorph, vantage="disadvantage")


def test_the_campaigns_settings_change_the_rules(polymorph):
    before = rules(polymorph)
    assert "3–4 Twilight" in before and "Real dice" in before and "marked dangerous" in before
    assert before.index("A winning face") < before.index("Top face")
    for field, value in {"top_face_first": "on", "fixed_players": 3, "danger_track": ""}.items():
        edit(polymorph.gm, polymorph.campaign.settings, field, value)
    edit(polymorph.gm, polymorph.campaign, "real_dice", "")
    after = rules(polymorph)
    assert "4–6 Twilight" in after and "Conflict 25% 0% (25%) 0%" in after
    assert "Real dice" not in after and "Danger" not in after
    assert after.index("Top face") < after.index("A winning face")


@pytest.mark.parametrize("route", ["reference", "print", "print_blank"])
def test_every_renamed_word_replaces_the_usual_one_and_stays_text(cast, route):
    campaign = cast.campaign
    usual = {key: term.name for key, term in campaign.game.terms.items()}
    Campaign.objects.update(renamed={key: f"<u>{place}" for place, key in enumerate(usual)})
    response = cast.anna.get(route, *[cast.anna.character.pk] * (route == "print"))
    assert "<u>" not in html(response)
    page = text(response)
    assert "<u>" in page
    assert [word for word in usual.values() if str(word) in page] == []


def test_queries_do_not_grow_with_the_party(cast):
    few = queries(cast.anna, "reference")
    for place in range(4):
        cast.add_player(f"P{place}")
    assert queries(cast.anna, "reference") == few
