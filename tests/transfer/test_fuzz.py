"""Damaged files get a result or a Refusal, and whatever gets in can be shown, played with and undone."""

import json
import random

import pytest
from django.test import Client
from django.urls import reverse

from rules import RuleError, dice
from sheets.people import campaigns
from sheets.records.journal import writing
from table import log
from table.transfer import characters
from table.transfer.campaigns.importing import Arrival
from table.transfer.kinds import Plan
from table.transfer.sorting import readers_of
from tests.transfer.fuzzing import TRIED, assert_comes_back, damaged, dropped, mutated, seated, strangest, visit, zipped
from tests.transfer.playing import Game
from tests.transfer.support import (
    CASES,
    SEEDS,
    SYSTEMS,
    as_file,
    case,
    exported,
    import_campaign,
    import_character,
)
from tests.transfer.test_drops import world_files

pytestmark = [pytest.mark.django_db, pytest.mark.sweep]

FORMULAS = ["d20", "/r 4d6kh3+1 # Strength", "2к6 − 1", "10d10dl2!", "d% luck", "1d8+2d6-1d4+10000", "100d1000!"]
TYPOS = [*"dDкКдkhl%!+-−#( \n\0\ud80001269٣²x", "", "kh", "dl", "d6", "100", "9" * 30, "+d%" * 60]


def press_everything(client, campaign):
    for event in campaign.events.select_related("roll").order_by("-seq"):
        asked = {"question": event.roll.outcome, "answer": "yes"} if event.kind == "roll" else {}
        for button in ["answer", "apply", "rescue", "reveal"] if asked else ["undo"] * event.undoable:
            assert client.post(reverse(button, args=[campaign.pk, event.seq]), asked).status_code < 500
    for request in campaign.requests.all():
        for button in ("harm", "close_request"):
            assert client.post(reverse(button, args=[campaign.pk, request.pk])).status_code < 500
    for button in ("end_session", "start_session"):
        assert client.post(reverse(button, args=[campaign.pk])).status_code < 500


def check_campaign(file):
    list(Arrival(file).check(as_file(b"")))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_campaigns(system, seed, monkeypatch):
    original = Game(system, seed).run(50)
    clean = exported(original)
    gm = import_campaign(strangest(json.loads(clean), check_campaign, random.Random(seed), 100)).seat
    campaign = gm.campaign
    assert_comes_back(campaign)

    monkeypatch.setitem(log.page.__kwdefaults__, "size", 1000)
    monkeypatch.setattr(log, "PAGE_SIZE", 1000)
    clients = [seated(seat) for seat in [gm, *campaign.seats.filter(is_gm=False)[:1]]]
    for client in clients:
        visit(client, campaign, campaign.characters.all()[:2])
    assert Client().get(campaign.display_link).status_code == 200
    press_everything(clients[0], campaign)
    visit(clients[0], campaign, [])
    assert exported(original) == clean


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("source", [*SYSTEMS, "wrapped", "migrated", "old"])
def test_characters(source, seed):
    if source in SYSTEMS:
        document = json.loads(characters.export(Game(source, seed).run(40).characters.first()))
    else:
        document = case(source)
    gm = campaigns.found("Salt", source if source in SYSTEMS else "godbound", "GM")

    def read_character(file):
        characters.read(file, gm.campaign)

    document = strangest(document, read_character, random.Random(seed), 60)
    character, _ = import_character(gm, document)
    text = characters.export(character)
    assert characters.export(import_character(gm, text)[0]) == text
    assert import_campaign(exported(gm.campaign)).seat.campaign.characters.count() == 2
    client = seated(gm)
    assert (
        client.post(reverse("import_character", args=[gm.campaign_id]), {"file": as_file(document)}).status_code == 200
    )
    assert client.get(character.get_absolute_url()).status_code == 200


def as_pack(documents):
    return "\n".join(map(json.dumps, documents)).encode()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", ["godbound", "polymorph"])
def test_drops(system, seed):
    gm, chance = campaigns.found("Salt", system, "GM"), random.Random(seed)
    campaign, clean = gm.campaign, (CASES / f"every-kind-{system}.db").read_bytes()
    documents = [json.loads(line) for line in clean.splitlines()]
    keys = {reader.key for reader in readers_of(campaign)}
    assert {kind.key for kind in dropped(campaign, "an undamaged file", "a.db", clean).kinds} == keys - {"characters"}
    for place, document in enumerate(documents):
        kind = dropped(campaign, "an undamaged file", "a.db", as_pack([document])).kinds[0]
        for _try in range(12):  # Each mutation that is let in is kept, so that they pile up.
            mutant = mutated(documents[place], chance)
            if dropped(campaign, kind.key, "a.json", as_pack([mutant])).kinds:
                documents[place] = mutant

    actors, items = world_files("/actors/"), world_files("/items/")
    actors["long-campaign/data/actors/000004.log"] = b""
    log = "long-campaign/data/items/000003.log"
    items[log] = items[log][:8000]
    for form, name, files in [
        (".db", "a.db", {"a.db": clean}),
        (".zip", "a.zip", {"a.zip": zipped({"packs/a.db": clean})}),
        (".ldb", "long-campaign/data/actors/000005.ldb", actors),
        ("MANIFEST", "long-campaign/data/actors/MANIFEST-000002", actors),
        (".log", log, items),
    ]:
        assert system != "godbound" or dropped(campaign, "an undamaged file", name, files[name], files).kinds, name
        for _try in range(8):
            dropped(campaign, form, name, damaged(files[name], chance), files)

    drop = dropped(campaign, ".db", "a.db", as_pack(documents))
    with writing(gm) as pen:
        Plan(pen.campaign, drop.kinds, skip=True).save(pen)
    assert_comes_back(campaign)
    client = seated(gm)
    visit(client, campaign, [])
    for page in campaign.notes.all():
        assert client.get(page.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("seed", SEEDS)
def test_dice(seed):
    chance = random.Random(seed)
    for _try in range(5000):
        text = chance.choice(FORMULAS)
        for _typo in range(chance.randint(1, 4)):
            start = chance.randint(0, len(text))
            text = text[:start] + chance.choice(TYPOS) + text[start + chance.randrange(3) :]
        try:
            formula = dice.parse(text)
        except RuleError as refusal:
            assert "For example: " in refusal.template % refusal.params, text
            TRIED["formula, refused"] += 1
            continue
        TRIED["formula, accepted"] += 1
        assert dice.looks_like_formula(text) and dice.parse(str(formula)).terms == formula.terms, text
        rolled = formula.roll(lambda sides: chance.randint(1, sides))
        assert len(formula.sides) <= len(rolled.dice) <= dice.MAX_DICE + dice.MAX_EXPLOSIONS, text
