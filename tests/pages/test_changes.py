from table.recaps import changes
from tests.pages.support import MARKUP, edit, html, start, text


def listed(cast):
    sheets = cast.gm.get("recap").context["changes"].sheets
    return {each.character.name: [(one.what, one.old, one.new) for one in each.differences] for each in sheets}


def play_an_evening(cast):
    start(cast)
    edit(cast.boris, cast.boris.character, "description", "during play")
    cast.gm.do("end_session")


def test_the_gm_sees_the_net_of_what_players_changed_since_the_last_game_session(cast):
    anna, boris = cast.anna, cast.boris
    play_an_evening(cast)
    for name in ("Il", "Ilsa"):
        edit(anna, anna.character, "name", name)
    for name in ("Bran", "Brann"):
        edit(boris, boris.character, "name", name)
    for name in ("Rope", "Mistake"):
        anna.do("add_to_sheet", anna.character.pk, "item", name=name)
    anna.do("remove", "item", anna.character.items.get(name="Mistake").pk)
    edit(cast.gm, boris.character, "description", "by the GM")

    expected = {"Ilsa": [("Name", "Ильза", "Ilsa"), ("Item “Rope”: added", "", "")]}
    assert listed(cast) == expected
    start(cast)
    assert listed(cast) == expected
    cast.gm.do("end_session")
    assert listed(cast) == {}


def test_a_gms_change_in_between_is_not_put_down_to_the_player(godbound):
    for person, xp in ((godbound.anna, 1), (godbound.gm, 10), (godbound.anna, 11)):
        edit(person, godbound.anna.character.stats, "xp", xp)
    assert listed(godbound) == {"Ильза": [("XP", "0", "1"), ("XP", "10", "11")]}


def test_what_the_gm_undid_is_gone_and_what_a_player_undid_of_the_evening_shows(cast):
    play_an_evening(cast)
    during = cast.campaign.seq - 1
    edit(cast.anna, cast.anna.character, "name", "Ilsa")
    cast.gm.do("undo", cast.campaign.seq)
    cast.boris.do("undo", during)
    assert listed(cast) == {"Brann": [("Description", "during play", "")]}


def test_only_the_gm_gets_the_list_and_its_private_notes_as_text(cast):
    edit(cast.anna, cast.anna.character, "notes", f"MARKER {MARKUP}")
    assert f"MARKER {MARKUP}" in text(cast.gm.get("recap"))
    assert MARKUP not in html(cast.gm.get("recap"))
    page = html(cast.boris.get("recap"))
    assert "MARKER" not in page and "What players changed" not in page


def test_the_list_uses_the_campaigns_words_and_says_when_it_is_cut(godbound, monkeypatch):
    godbound.gm.do("rename", "gift", value="Boon")
    for name in ("Tide", "Dawn"):
        godbound.anna.do("add_to_sheet", godbound.anna.character.pk, "gift", name=name)
    monkeypatch.setattr(changes, "MAX_CHANGES", 1)
    assert listed(godbound) == {"Ильза": [("Boon “Dawn”: added", "", "")]}
    assert "only the latest changes" in text(godbound.gm.get("recap"))


def test_a_gms_undo_of_their_own_change_is_not_put_down_to_the_player(godbound):
    gm, anna = godbound.gm, godbound.anna
    gm.edit(anna.stats, dominion=3, cult_income=2)
    gm.do("new_month", month=1)
    month = gm.last_event
    anna.do("step", anna.stats.kind_name(), anna.stats.pk, "dominion", by=-3)
    gm.undo(month)
    assert anna.stats.dominion == 0 and listed(godbound) == {"Ильза": [("Dominion", "5", "2")]}
