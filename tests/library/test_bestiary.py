"""The bestiary's shelf, its matches on the dashboard, and encounters."""

from django.db.models.signals import post_init

from sheets.inputs import MAX_ROWS
from table.models import Squad
from table.play import play_of
from tests.cast import words_of
from tests.table.tabs import Tab
from tests.transfer.support import exported, import_campaign


def kind(cast):
    return play_of(cast.system).opponent


def entry(cast, name, group=""):
    cast.gm.post("add_to_library", kind=kind(cast).kind_name(), name=name, group=group)
    return kind(cast).objects.get(name=name, saved=True)


def encounter(cast, *entries):
    cast.gm.post("add_to_library", kind="encounter", name="Ambush")
    made = cast.campaign.encounters.last()
    for each in entries:
        cast.gm.do("add_to_encounter", made.pk, saved=each.pk)
    return made


def fighting(cast):
    return [each.name for each in kind(cast).objects.filter(campaign=cast.campaign, saved=False)]


def test_only_gms_have_the_shelves(cast):
    gm, wight = cast.gm, entry(cast, "Wight", "Undead")
    cast.add_opponent("Bandit"), encounter(cast, wight), gm.edit(wight, revealed=True)
    page = words_of(gm.get("library").text)
    assert all(word in page for word in ("Bestiary 1", "Undead", "Wight", "Encounters 1", "Ambush"))
    assert "Bandit" not in words_of(gm.get("library_entries", kind=wight.kind_name()).text)
    assert "Wight" in gm.get("library_entries", q="UNDE").text
    assert "Save for later" not in gm.get("editor", wight.kind_name(), wight.pk).text
    assert gm.post("show_in_library", wight.kind_name(), shown="true").status_code == 404
    for query in ({}, {"kind": wight.kind_name()}, {"kind": "encounter"}, {"q": "igh"}):
        page = cast.anna.get("library", **query).text
        assert not [word for word in ("Bestiary", "Wight", "Undead", "Encounters", "Ambush") if word in page]


def test_a_full_bestiary_stays_off_the_dashboard_and_comes_back_from_a_file(cast):
    gm, model, loaded = cast.gm, kind(cast), []
    campaign, bandit = cast.campaign, cast.add_opponent("Bandit")
    model.objects.bulk_create(model(campaign=campaign, name=f"Wight {n}", saved=True) for n in range(5000))
    assert "5000" in gm.refused("keep_opponent", bandit.pk)

    def note(instance, **details):
        loaded.append(instance.name)

    post_init.connect(note, model)
    gm.get("dashboard"), cast.anna.get("table")
    assert set(loaded) == {"Bandit"}
    found = words_of(gm.get("bestiary_matches", q="wig").text)
    post_init.disconnect(note, model)
    assert found.count("Wight") == 6 and "There are more" in found and len(loaded) < 20
    if cast.system == "polymorph":  # The smaller rows.
        assert model.objects.filter(campaign=import_campaign(exported(campaign)).seat.campaign).count() == 5001


def test_an_encounter_comes_in_hidden_as_one_undo(cast):
    gm, wight, ghoul = cast.gm, entry(cast, "Wight"), entry(cast, "Ghoul")
    tab, others = Tab.of(gm, "dashboard"), Tab.of(cast.anna, "table")
    ambush = encounter(cast, wight, ghoul, wight)
    tab.assert_follows("prepared")
    assert "Ambush Wight ×2 Ghoul" in words_of(gm.get("dashboard").text)
    assert "Ambush" in gm.get("bestiary_matches", q="amb").text
    before = cast.campaign.seq
    gm.do("bring_encounter", ambush.pk)
    assert (fighting(cast), cast.campaign.seq) == (["Wight 1", "Wight 2", "Ghoul"], before + 1)
    assert "Encounter: Ambush" in gm.log()[0] and f"change-{before + 1}" in gm.get("library").text
    tab.assert_follows("brought in")
    assert "html" not in others.poll()
    gm.undo()
    assert fighting(cast) == []
    gm.do("bring_from_bestiary", ghoul.pk), gm.do("bring_encounter", ambush.pk)
    assert fighting(cast) == ["Ghoul", "Wight 1", "Wight 2", "Ghoul 1"]


def test_an_entry_deleted_since_is_left_out_until_it_is_restored(cast):
    gm, wight, ghoul = cast.gm, entry(cast, "Wight"), entry(cast, "Ghoul")
    ambush = encounter(cast, wight, ghoul)
    gm.do("remove", wight.kind_name(), wight.pk)
    assert "deleted from the bestiary" in gm.get("editor", "encounter", ambush.pk).text
    assert "Left out, as deleted from the bestiary: Wight." in gm.post("bring_encounter", ambush.pk).text
    assert fighting(cast) == ["Ghoul"]
    assert gm.post("add_to_encounter", ambush.pk, saved=wight.pk).status_code == 404
    gm.do("clear_opponents"), gm.do("remove", ghoul.kind_name(), ghoul.pk)
    assert "nobody" in gm.refused("bring_encounter", ambush.pk)
    gm.do("restore", wight.kind_name(), wight.pk), gm.do("bring_encounter", ambush.pk)
    assert fighting(cast) == ["Wight"]
    copy = import_campaign(exported(cast.campaign)).seat.campaign
    squads = [(str(each), each.opponent.deleted, each.opponent.campaign) for each in copy.encounters.get().squads]
    assert squads == [("Wight", False, copy), ("Ghoul", True, copy)]


def test_an_encounter_that_does_not_fit_brings_nobody(cast):
    gm, model, campaign = cast.gm, kind(cast), cast.campaign
    wight, ghoul = entry(cast, "Wight"), entry(cast, "Ghoul")
    ambush = encounter(cast, wight, ghoul)
    gm.edit(Squad.of(cast.system).objects.last(), copies=20)
    assert "20" in gm.refused("add_to_encounter", ambush.pk, saved=ghoul.pk)
    model.objects.bulk_create(model(campaign=campaign, name="Rat") for _each in range(MAX_ROWS - 5))
    assert "full" in gm.refused("bring_encounter", ambush.pk)
    assert set(fighting(cast)) == {"Rat"}


def test_numbers_typed_beside_a_match_are_those_of_its_copies(cast):
    wight, gm = entry(cast, "Wight"), cast.gm
    if cast.system == "godbound":
        gm.edit(wight, hit_dice=8)
        typed, expected = {"mob": "small", "ac": "3"}, {"mob": "small", "ac": 3, "hit_dice": 26, "hit_dice_left": 26}
    else:
        typed, expected = {"hearts": "2"}, {"hearts": 2, "max_hearts": 2}
    saved = kind(cast).objects.filter(pk=wight.pk).values()
    before = saved.get()
    gm.do("add_opponents", saved=wight.pk, copies=2, **typed)
    assert list(kind(cast).objects.filter(saved=False).values(*expected)) == [expected] * 2
    assert saved.all().get() == before
