"""Every game on the home page can be played tonight, in either language."""

import json
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse
from django.utils.translation import override

from sheets import asides
from sheets.games import catalogue
from sheets.models import Campaign, LibraryTable, Seat
from sheets.polymorph.game import GAMES
from sheets.polymorph.models import LibraryClass, LibraryFeature
from table.models.encounters import Squad
from table.play import play_of
from table.transfer.packs import exporting
from table.transfer.packs.importing import kinds_in
from table.transfer.packs.reading import Pack
from tests.cast import Person

OFFERS = catalogue.offers()
PACKS = {path.stem: path for path in sorted(Path(settings.BASE_DIR).glob("table/*/packs/*.json"))}
WHOLE_EVENINGS = {"mazes", "godbound", "godbound_full"}
LANGUAGES = ["en", "ru"]


def start(game, language="en", **form):
    form |= {"name": "Ours", "system": OFFERS[game].system, "game": game}
    assert Client().post(reverse("new_campaign"), form, headers={"Accept-Language": language}).status_code == 302
    return Campaign.objects.get()


def texts(value, key=""):
    """Each text of a pack with its key, whether it is one string or one for each language."""
    if isinstance(value, str) or (isinstance(value, dict) and value.keys() & set(LANGUAGES)):
        yield key, value
    elif isinstance(value, dict):
        for inner, each in value.items():
            yield from texts(each, inner)
    elif isinstance(value, list):
        for each in value:
            yield from texts(each, key)


@pytest.mark.parametrize("pack", PACKS)
def test_no_text_lacks_a_language(pack):
    for key, text in texts(json.loads(PACKS[pack].read_bytes())):
        if isinstance(text, dict):
            assert text.keys() == set(LANGUAGES), text
            assert re.search("[а-яё]", text["ru"], re.I) or not re.search("[a-z]{2}", text["en"]), text
            assert not re.search("[а-яё]", text["en"], re.I), text
        elif key in ("name", "text", "gm_text", "description", "group", "class_name", "about", "blurb"):
            assert not re.search(r"[^\W\d]{2}", text), text


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", OFFERS)
def test_it_brings_a_first_night_that_only_the_gm_can_read(db, game, language):
    campaign = start(game, language)
    pages, tables = list(campaign.notes.all()), list(LibraryTable.objects.all())
    opponents = list(play_of(campaign.system).opponent.everything.all())
    ready = [each for each in campaign.characters.all() if each.is_ready_made]
    with override(language):
        pack = Pack(json.loads(PACKS[game.removesuffix("_full")].read_bytes()))
        kinds_in(pack, campaign)
    assert pack.warnings == []

    [opening] = [page for page in pages if page.pinned]
    assert opening.text and opening.gm_text and tables
    assert all(each.description for each in ready)
    if game in WHOLE_EVENINGS:
        assert len(ready) == 6 and len(pages) >= 6 and len(tables) >= 2 and campaign.clocks.exists()
        assert all(each.items.exists() and "\n\n" in each.description for each in ready)
    else:
        assert len(ready) == 4
    if game != "aspect_thrones":  # It has no fights.
        assert Squad.of(campaign.system).objects.exists() and all(each.text for each in opponents)

    for table in tables:
        assert (table.problems, list(table.table.notes)) == ([], []), table.name
        assert {link.name for link in asides.links_in(table.text)} <= {each.name for each in tables}
    named = {each.name for each in (*pages, *opponents, *campaign.characters.all())}
    for page in pages:
        links = asides.links_in(f"{page.text}\n\n{page.gm_text}")
        assert {link.name.partition("#")[0] for link in links if not link.is_picture} <= named, page.name

    player = Person(Seat.objects.create(campaign=campaign, name="Anna"))
    for kind in (*pages[:1], *opponents[:1], *campaign.clocks.all()[:1], *campaign.encounters.all()[:1]):
        assert not type(kind).seen_from(campaign, player.seat).exists()
    assert player.get("page", opening.pk).status_code == 404


def dealt(campaign, language):
    """The names, classes and features of a party that is dealt, and of one character made by Surprise me."""
    before = list(campaign.characters.values_list("pk", flat=True))
    gm = Person(campaign.seats.get())
    gm.client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    if not campaign.solo:
        gm.do("deal_party", count=4)
    gm.do("create_character", surprise="on")
    new = campaign.characters.exclude(pk__in=before)
    assert new.count() == (1 if campaign.solo else 5)
    fields = {"names": "name", "class": "polymorph__class_name", "feature": "features__name"}
    return {key: set(new.values_list(field, flat=True)) for key, field in fields.items()}


def suggested(game, language):
    with override(language):
        return {key: set(each) for key, each in GAMES[game].suggested.items()}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_polymorph_game_suggests_what_its_library_explains_and_no_other_game_has(game, language):
    own, pack = suggested(game, language), json.loads(PACKS[game].read_bytes())
    for key, entries in (("class", pack["library_classes"]), ("feature", pack["library_features"])):
        assert {each["name"][language] for each in entries if each["shown"] and each["text"]} == own[key]
    for other in GAMES.keys() - {game}:
        assert not any(own[key] & theirs for key, theirs in suggested(other, language).items())


@pytest.mark.parametrize(
    ("path", "language"), [("whole", "ru"), ("empty", "ru"), ("alone", "en"), ("basic", "en"), ("mazes", "ru")]
)
def test_office_wizards_are_dealt_as_office_wizards(db, path, language):
    if path == "alone":
        Client().post(reverse("solo"), {"game": "business_wizards"})
    elif path in GAMES:
        switched = start(path, "ru").settings
        switched.game = "business_wizards"
        switched.save()
    else:
        start("business_wizards", language, empty=path == "empty")
    own = suggested("business_wizards", language)
    assert all(names <= own[key] for key, names in dealt(Campaign.objects.get(), language).items())


def test_a_groups_own_classes_are_dealt_though_another_game_has_them_too(db):
    campaign = start("rebel_scum", empty=True)
    for model, names in ((LibraryClass, ("Smuggler", "Mechanic")), (LibraryFeature, ("Left hook", "Loyal dog"))):
        for name in names:
            model.objects.create(campaign=campaign, name=name, shown=True)
    party = dealt(campaign, "en")
    assert (party["class"], party["feature"]) == ({"Smuggler", "Mechanic"}, {"Left hook", "Loyal dog"})


def test_the_rebels_ship_is_the_whole_crews(db):
    ship = start("rebel_scum").characters.get(polymorph__ship=True)
    assert ship.is_shared and ship.features.count() == 2
    assert ship.name in Person(ship.campaign.seats.get()).get("make_pack").text
    ship.campaign.characters.filter(polymorph__ship=False).update(companion=True)  # Other companions stay behind.
    packed = json.loads(exporting.export(ship.campaign))["characters"]
    assert [(each["name"], each["stats"]["ship"]) for each in packed] == [(ship.name, True)]


def test_no_pages_title_speaks_to_the_gm_alone():
    """The display shows a page's title with its text."""
    pages = [page for path in PACKS.values() for page in json.loads(path.read_bytes()).get("notes", ())]
    assert pages and not [page["name"] for page in pages if "start here" in str(page["name"]).lower()]
