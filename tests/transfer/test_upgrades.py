"""Files and a database made by each release, which every later one must open whole. See tests/fixtures/make.py."""

import json
import re
import sqlite3
import zipfile
from contextlib import closing
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db.models import JSONField

from gloaming import __version__
from sheets.characters.party import Party
from sheets.models import Campaign
from sheets.models.searched import KeyField
from sheets.people import campaigns
from sheets.records.journal import writing
from sheets.records.viewer import Viewer
from table import entries, rolls
from table.live.screens import WHOLE
from table.transfer import characters
from table.transfer.notes import writing as notes
from table.undo.commands import take_back
from tests.config.test_backups import sql
from tests.games.test_packs import whole
from tests.servers import Server
from tests.transfer.support import exported, game_models, import_campaign, import_character

FIXTURES = Path(__file__).parent.parent / "fixtures"
RELEASES = sorted(
    (each.parent for each in FIXTURES.glob("*/gloaming.sqlite3")),
    key=lambda folder: [int(part) for part in folder.name.split(".")],
)
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def each_file(pattern):
    files = [file for release in RELEASES for file in sorted(release.glob(pattern))]
    return pytest.mark.parametrize("file", files, ids=lambda file: f"{file.parent.name}/{file.name}")


def assert_holds(now, then, place=""):
    """A later release may add keys, but loses and changes nothing."""
    if isinstance(then, dict):
        for key in then.keys() - {"version"}:
            assert_holds(now[key], then[key], f"{place}.{key}")
    elif isinstance(then, list):
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place}[{number}]")
    else:
        assert now == then, place


def arrive(file):
    arrival = import_campaign(file.read_bytes())
    campaign = arrival.seat.campaign
    assert arrival.warnings == []
    assert_holds(json.loads(exported(campaign)), json.loads(file.read_bytes()))
    party = Party(campaign)
    (sheet,) = party.sheets
    assert (sheet.character.seat.name, sheet.character.notes) == ("Анна", "Должна паромщику.\nНикому не говорить.")
    assert bytes(sheet.character.portrait.image)[8:12] == b"WEBP"
    assert campaign.notes.get().readers == {sheet.character.seat_id}
    assert (campaign.clocks.get().filled, campaign.sessions.get().attendance) == (2, ["Анна", "Boris"])
    assert campaign.events.get(audience="whisper").reader.name == "Boris"
    log = "\n".join(entries.describe(event, party.words, gm=True).text for event in campaign.events.all())
    return arrival.seat, sheet, log


def undo_the_last(gm):
    with writing(gm) as pen:
        take_back(pen, pen.campaign.events.filter(undoable=True).latest("seq"))
    return gm.campaign.characters.get().stats


def test_this_release_has_fixtures():
    assert __version__ == RELEASES[-1].name


def stored(release):
    """Each table's rows. Nothing is written, as the files must stay as they are."""
    with closing(sqlite3.connect(f"{(release / 'gloaming.sqlite3').as_uri()}?immutable=1", uri=True)) as database:
        database.row_factory = sqlite3.Row
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        found = {name: database.execute(f"SELECT * FROM {name}") for name in names}
        return {name: ([each[0] for each in rows.description], rows.fetchall()) for name, rows in found.items()}


def test_the_newest_fixture_has_a_row_of_each_model_and_a_value_in_each_new_field():
    """If not, add to tests/fixtures/filling.py and make them again: under a new version, once this one is out."""
    now, then, lacking = stored(RELEASES[-1]), stored(RELEASES[-2]), []
    for model in game_models():
        (_columns, rows), (older, _rows) = (each.get(model._meta.db_table, ([], [])) for each in (now, then))
        lacking += [model.__name__] * (not rows)
        for field in model._meta.local_concrete_fields if rows else ():
            usual = json.dumps(field.get_default()) if isinstance(field, JSONField) else field.get_default()
            is_new = field.column not in [*older, "deleted"] and not isinstance(field, KeyField)  # Keys are derived.
            if is_new and all(row[field.column] in (usual, None) for row in rows):
                lacking.append(str(field))
    assert not lacking, " ".join(lacking)


@each_release
def test_a_godbound_campaign(db, release):
    gm, sheet, log = arrive(release / "godbound-campaign.json")
    assert (sheet.stats.strength, sheet.stats.hp, sheet.free_essence, sheet.free_influence) == (16, 6, 1, 1)
    assert (sheet.words["essence"], gm.campaign.foes.get().hit_dice_left) == ("Сила духа", 2)
    assert "Bog wight" in log and "= 18, needs 13" in log and "HP 9 → 6" in log
    assert undo_the_last(gm).hp == 9
    ask = gm.campaign.requests.get(closed=False).asks.get()
    assert (ask.harmed, ask.roll.applied, ask.roll.outcome) == (False, False, "failure")


@each_release
def test_a_polymorph_campaign(db, release):
    gm, sheet, log = arrive(release / "polymorph-campaign.json")
    assert (sheet.summary, sheet.stats.hearts, sheet.settings.tier) == ("Paragon · Mage", 3, "grim")  # N is 1.
    assert "Success at a price" in log and "the torch goes out" in log
    assert undo_the_last(gm).hearts == 4
    with writing(gm) as pen:
        rolls.answer(pen, waiting := pen.campaign.rolls.get(outcome="competence"), "competence", True)
    assert waiting.succeeded


@each_release
@pytest.mark.parametrize(("system", "name"), [("godbound", "Веснянка"), ("polymorph", "Ильза")])
def test_a_character(db, release, system, name):
    file = (release / f"{system}-character.json").read_bytes()
    character, warnings = import_character(campaigns.found("Later", system, "GM"), file)
    assert (character.name, character.items.get().quantity, warnings) == (name, 2, [])
    assert_holds(json.loads(characters.export(character)), json.loads(file))


@each_file("*-full.json")
def test_a_campaign_that_uses_everything(db, file):
    arrival, then = import_campaign(file.read_bytes()), json.loads(file.read_bytes())
    now = json.loads(exported(arrival.seat.campaign))
    assert_holds(now, then)
    assert arrival.warnings == []


@each_file("*-pack.json")
def test_a_pack(db, file):
    then = json.loads(file.read_bytes())
    campaign = campaigns.found("Later", then["system"], "GM").campaign
    call_command("import_files", campaign.pk, file, stdout=StringIO())
    assert_holds(json.loads(whole(Campaign.objects.get())), then)


@each_file("*-copy.html")
def test_a_kept_copy(db, file):
    then = json.loads(re.search('id="gloaming-character">(.*?)</script>', file.read_text("utf-8"), re.S)[1])
    gm = campaigns.found("Later", then["system"], "GM")
    assert_holds(json.loads(characters.export(import_character(gm, file.read_bytes())[0])), then)


@each_file("*-notes.zip")
def test_the_world_as_notes(host, file):
    call_command("import_files", host.campaign_id, file, stdout=StringIO())
    again = BytesIO(b"".join(notes.export(Viewer(host.campaign, host))))
    with zipfile.ZipFile(file) as then, zipfile.ZipFile(again) as now:
        assert {name: now.read(name) for name in now.namelist()} == {name: then.read(name) for name in then.namelist()}
    assert host.campaign.notes.get(name="Брод").illustrations.get().name == "map.webp"


def assert_serves(server, release, script):
    """The server has the release's campaigns whole. Gives what the script then prints."""
    exports = "from tests.transfer.support import exported\nfor each in Campaign.objects.order_by('pk'):\n"
    exports += "    print(exported(each), end='\\0')\n"
    *held, printed = server.manage("shell", "-v0", "-c", exports + script).split("\0")
    for text, file in zip(
        held, [*sorted(release.glob("*-campaign.json")), *sorted(release.glob("*-full.json"))], strict=True
    ):
        assert_holds(json.loads(text), json.loads(file.read_bytes()))
    return printed


@each_release
def test_the_database_is_migrated_and_loses_nothing(release, tmp_path):
    server = Server(tmp_path / "data").upgraded(release.name)
    # No export shows who sits where. Saving proves that the tables fit today's models.
    script = (
        "from sheets.records.journal import writing; from table import rolls\n"
        "with writing(Holder.objects.get(user__username='guest-fixture').seat) as pen:\n"
        "    print(pen.campaign.name, rolls.say(pen, None, 'Hello', 'public').seq > 10)"
    )
    assert assert_serves(server, release, script) == "Соляной курган True\n"


@pytest.mark.sweep
@pytest.mark.parametrize("release", [each for each in RELEASES if each.name != "0.2.0"], ids=lambda folder: folder.name)
def test_a_backup_is_restored_whole_and_a_players_cookie_still_works(release, tmp_path):
    """tests/config/test_hosting.py restores 0.2.0's, from the host's page."""
    folder = release if (release / "backup.zip").exists() else FIXTURES / "backups" / release.name
    (server := Server(tmp_path / "data")).manage("restore", folder / "backup.zip")
    sql(server.data, "UPDATE django_session SET expire_date = '2999-01-01'")
    script = (
        "from django.test import Client\n"
        f"(phone := Client(headers={{{WHOLE!r}: '1'}})).cookies.load({(folder / 'cookie.txt').read_text().strip()!r})\n"
        "print(phone.get('/campaigns/1/characters/1/').text)"
    )
    assert "Должна паромщику." in assert_serves(server, release, script)  # Her private notes.
