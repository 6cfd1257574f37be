"""A Russian word for a term has its cases: written out, proposed, corrected, and gained by what was stored before."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import call_command

from sheets.games import serializing
from sheets.games.declension import propose
from sheets.models import Campaign
from sheets.people import campaigns
from sheets.terms import USUAL, declined
from tests.games.walking import read
from tests.servers import ROOT, Server
from tests.transfer.support import exported, import_campaign

FIXTURES = ROOT / "tests/fixtures"
SPIRIT = declined("f", "Сила духа, Силы духа, Силе духа, Силу духа, Силой духа, Силе духа")
MASTER = declined("m", "Распорядитель, Распорядителя, Распорядителю, Распорядителя, Распорядителем, Распорядителе")


def in_russian(person, route, *args):
    return read(person.client.get(person.url(route, *args), headers={"Accept-Language": "ru"}))


@pytest.mark.parametrize(
    ("key", "gender", "cases"),
    [
        ("character", "m", "Владыка, Владыки, Владыке, Владыку, Владыкой, Владыке"),
        ("character", "m", "Юный бог, Юного бога, Юному богу, Юного бога, Юным богом, Юном боге"),
        ("character", "f", "Избранная, Избранной, Избранной, Избранную, Избранной, Избранной"),
        ("gm", "pl", "Мойры, Мойр, Мойрам, Мойр, Мойрами, Мойрах"),
        ("gm", "m", "ГМ, ГМ, ГМ, ГМ, ГМ, ГМ"),
        ("gifts", "pl", "Силы, Сил, Силам, Силы, Силами, Силах"),
        ("gifts", "f", "Магия, Магии, Магии, Магию, Магией, Магии"),
        ("essence", "pl", "Очки силы, Очков силы, Очкам силы, Очки силы, Очками силы, Очках силы"),
    ],
)
def test_forms_are_proposed(key, gender, cases):
    assert propose(cases.split(", ")[0], USUAL[key].forms) == declined(gender, cases)


@pytest.mark.parametrize(
    ("word", "create", "new"),
    [
        ("Владыка", "Создать Владыку", "Новый Владыка"),
        ("Богиня", "Создать Богиню", "Новая Богиня"),
        ("Существо", "Создать Существо", "Новое Существо"),
        ("Scion", "Создать Scion", "Новый Scion"),
    ],
)
def test_a_sentence_declines_the_word_and_agrees_with_it(godbound, word, create, new):
    godbound.gm.do("rename", "character", value=word)
    page = in_russian(godbound.gm, "new_character")
    assert create in page and new in page


def test_a_lone_adjective_agrees_with_its_term(godbound):
    godbound.gm.do("rename", "gift", value="Милость")
    assert "Милость великая" in in_russian(godbound.anna, "reference")


def test_a_verdict_names_a_renamed_morale(godbound, faces):
    gm, foe = godbound.gm, godbound.add_opponent("Wight")
    gm.do("rename", "morale", value="Кураж")
    for face in (1, 6):
        faces(face, face), gm.do("roll_for_foe", foe.pk, what="morale")
    log = in_russian(godbound.anna, "log")
    assert "Кураж крепок" in log and "Кураж сломлен" in log


def test_a_verb_follows_a_plural(godbound):
    godbound.gm.do("rename", "gm", value="Мойры")
    assert "Результат видят только Мойры" in in_russian(godbound.anna, "sheet", godbound.anna.pk)


def test_the_gm_corrects_a_form_and_empties_it_to_have_it_proposed_again(godbound):
    gm = godbound.gm
    gm.do("rename", "character", value="Сирота")
    gm.do("decline", "character", "gender", value="f")
    gm.do("decline", "character", "acc", value="сиротку")
    gm.do("rename", "gift", value="Милость")  # Another word leaves the corrections alone.
    page = in_russian(gm, "new_character")
    assert "Новая Сирота" in page and "Создать сиротку" in page
    gm.do("decline", "character", "acc", value="")
    assert "Создать Сироту" in in_russian(gm, "new_character")


def test_a_bad_correction_is_refused_with_its_cause(godbound):
    gm = godbound.gm
    assert "Type the word first" in gm.refused("decline", "character", "acc", value="Владыку")
    gm.do("rename", "character", value="Владыка")
    assert "m, f, n, pl" in gm.refused("decline", "character", "gender", value="x")
    assert "Too long" in gm.refused("decline", "character", "acc", value="у" * 201)
    assert "Создать Владыку" in in_russian(gm, "new_character")


def test_forms_go_with_their_word(godbound):
    godbound.gm.do("rename", "character", value="Владыка")
    godbound.gm.do("rename", "character", value="Lord")
    assert godbound.campaign.own_game == {}


def test_a_correction_travels_in_an_export_and_a_pack(godbound):
    godbound.gm.do("rename", "character", value="Владыка")
    godbound.gm.do("decline", "character", "ins", value="Владыкою")
    assert import_campaign(exported(godbound.campaign)).seat.campaign.terms["character"].forms["ins"] == "Владыкою"
    assert serializing.load(serializing.dump(godbound.campaign))["forms"]["Владыка"]["ins"] == "Владыкою"


def test_the_games_on_offer_need_no_dictionary():
    script = (
        "import sys, django; django.setup(); from sheets.games import catalogue\n"
        "print(sum('forms' in each.plain for each in catalogue.offers().values()), 'pymorphy3' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split() == ["6", "False"]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_old_export_gains_its_forms(db, release):
    campaign = import_campaign((FIXTURES / release / "godbound-campaign.json").read_bytes()).seat.campaign
    assert Campaign.objects.get(pk=campaign.pk).terms["essence"].forms == SPIRIT


def test_an_old_pack_gains_its_forms(db):
    campaign = campaigns.found("Later", "polymorph", "GM").campaign
    call_command("import_files", campaign.pk, FIXTURES / "0.2.0/polymorph-pack.json", stdout=StringIO())
    assert Campaign.objects.get().terms["gm"].forms == MASTER


@pytest.mark.parametrize(
    ("release", "words"), [("0.1.0", {"Сила духа": SPIRIT}), ("0.2.0", {"Сила духа": SPIRIT, "Распорядитель": MASTER})]
)
def test_an_old_database_gains_its_forms(release, words, tmp_path):
    server = Server(tmp_path / "data").upgraded(release)
    with closing(sqlite3.connect(server.data / "gloaming.sqlite3")) as database:
        games = [json.loads(game) for (game,) in database.execute("SELECT own_game FROM sheets_campaign")]
    forms = {word: each for game in games for word, each in game.get("forms", {}).items()}
    assert {word: forms.get(word) for word in words} == words
