"""A pack carries a game from GM to GM, and nothing of the campaign that it came from."""

import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from sheets.models import Campaign, LibraryItem, LibraryTable, Tracker
from table.models import Note
from table.transfer.packs import exporting

HEAD = {"gloaming": "pack", "version": 1, "system": "polymorph", "game": {"name": "Court"}}


def whole(campaign):
    return exporting.export(campaign, exporting.usual_ticks(campaign, with_hidden=True, adventure=True))


def start(text):
    return Client().post(reverse("start_from_pack"), {"name": "New", "file": SimpleUploadedFile("p", text.encode())})


@pytest.mark.parametrize(
    ("system", "game", "language", "first"),
    [
        ("godbound", "godchildren", "en", "Dana Volt"),
        ("godbound", "aspect_thrones", "ru", "Веспер"),
        ("polymorph", "courtroom", "ru", "Ада Финч"),
        ("polymorph", "arena", "en", "Livia"),
    ],
)
def test_an_example_starts_in_its_founders_language_and_makes_the_round_trip(db, system, game, language, first):
    form = {"name": "Ours", "system": system, "game": game}
    Client().post(reverse("new_campaign"), form, headers={"Accept-Language": language})
    campaign = Campaign.objects.get()
    assert [each.is_ready_made for each in campaign.characters.all()] == [True] * 4
    assert campaign.characters.first().name == first
    assert [(each.shown, each.problems) for each in LibraryTable.objects.all()] == [(True, []), (False, [])]
    assert start(text := whole(campaign)).status_code == 302
    assert whole(Campaign.objects.get(name="New")) == text


def test_only_what_is_ticked_leaves_and_never_a_secret(cast):
    campaign = cast.campaign
    spare = cast.anna.character
    campaign.characters.update(notes="zqsecret")
    campaign.characters.filter(pk=spare.pk).update(seat=None)
    campaign.characters.exclude(pk=spare.pk).update(name="zqsecret")
    campaign.seats.update(name="zqsecret")
    Note.objects.create(campaign=campaign, name="zqsecret", text="zqsecret", author=cast.anna.seat, shared=True)
    cast.gm.do("say", text="zqsecret")
    rope, _lamp = (LibraryItem.objects.create(campaign=campaign, name=name) for name in ("Rope", "Lamp"))
    text = whole(campaign)
    assert "zqsecret" not in text
    assert [each["name"] for each in json.loads(text)["characters"]] == [spare.name]
    some = cast.gm.client.post(cast.gm.url("export_pack"), {"library_items": rope.pk}).json()
    assert ([(each["name"], each["shown"]) for each in some["library_items"]], some["characters"]) == (
        [("Rope", False)],
        [],
    )


def test_the_commands_hand_a_pack_over_and_add_nothing_twice(polymorph, tmp_path):
    Client().post(reverse("new_campaign"), {"name": "Ours", "system": "polymorph", "game": "arena"})
    ours, file = Campaign.objects.get(name="Ours"), tmp_path / "a.json"
    call_command("export_pack", ours.pk, file, "--with-hidden", stdout=StringIO())
    for _time in range(2):
        call_command("import_files", polymorph.campaign.pk, file, stdout=StringIO())
    assert whole(Campaign.objects.get(pk=polymorph.campaign.pk)) == file.read_text("utf-8")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"version": 3}, "newer Gloaming"),
        ({"game": {"pieces": {"jury": True}}}, "game: pieces: “jury” is not one of"),
        ({"characters": [{"name": "A", "stats": {"die": 7}}]}, "characters 1: stats: die"),
        ({"conditions": [{"name": "A", "hinders": "luck"}]}, "conditions 1: hinders"),
        ({"trackers": [{"name": str(number)} for number in range(21)]}, "the limit is 20"),
    ],
)
def test_a_bad_pack_is_refused_with_its_cause_and_writes_nothing(polymorph, tmp_path, fault, cause):
    before, text = whole(polymorph.campaign), json.dumps({**HEAD, "library_items": [{"name": "A"}], **fault})
    (file := tmp_path / "pack.json").write_text(text)
    with pytest.raises(CommandError, match=cause):
        call_command("import_files", polymorph.campaign.pk, file, stdout=StringIO())
    assert cause in start(text).content.decode()
    assert whole(Campaign.objects.get()) == before


@pytest.mark.parametrize("stats", [{}, {"stats": None}])
def test_a_hero_needs_no_stats(db, stats):
    assert (
        start(json.dumps({**HEAD, "system": "godbound", "characters": [{"name": "Ada", **stats}]})).status_code == 302
    )
    assert Campaign.objects.get().characters.get().name == "Ada"


def test_two_trackers_of_one_name_both_come_in(polymorph):
    for name, high in (("Luck", 3), ("Luck", 7), ("Luck 2", 9)):
        Tracker.objects.create(campaign=polymorph.campaign, name=name, high=high, on=True)
    assert start(whole(polymorph.campaign)).status_code == 302
    arrived = Campaign.objects.get(name="New").trackers.values_list("name", "high")
    assert list(arrived) == [("Luck", 3), ("Luck 3", 7), ("Luck 2", 9)]
