"""Many files at once, from the command line and from the page."""

import json
import re
import sys
import zipfile
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.godbound.models import Artifact, Gift, Hero, Language, LibraryPower, LibraryWord
from sheets.models import Character, Item, LibraryEntry, Seat
from sheets.people import campaigns
from table.models import Note
from table.transfer import characters, files, sorting
from table.transfer.files import Member
from tests.transfer.support import CASES, as_file, case, everything, exported, import_campaign

WORLD, PACK = CASES / "long-campaign-world.zip", CASES / "foundry-pack.db"


def run(gm, *arguments):
    out = StringIO()
    call_command("import_files", gm.campaign_id, *map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue()


def gift(name, **more):
    return {"name": name, "type": "divineGift", "system": {"description": "Pulls."}, **more}


@pytest.fixture
def zipped(tmp_path):
    def make(files):
        with zipfile.ZipFile(tmp_path / "drop.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, as_file(content).read())
        return tmp_path / "drop.zip"

    return make


def world_files(part):
    with zipfile.ZipFile(WORLD) as archive:
        return {name: archive.read(name) for name in archive.namelist() if part in name and name[-1] != "/"}


def test_the_long_campaign(host, monkeypatch):
    opened, read = [], Member.read
    monkeypatch.setattr(Member, "read", lambda member: opened.append(member.name) or read(member))
    said = run(host, WORLD)
    assert dict(re.findall(r"Imported (\w+): (\d+)\n", said)) == {
        "characters": "34", "factions": "10", "words": "36", "powers": "648", "foes": "220", "people": "32",
        "lore": "159", "tables": "26", "artifacts": "61", "artifact_powers": "122",
    }  # fmt: skip
    assert said.count("Warning:") == 6 and said.count("\n") < 45 and "Chose full_rules" in said
    assert len(set(Character.objects.values_list("group", flat=True))) > 10
    assert sorted(Hero.objects.values_list("other_income", flat=True))[-13:] == [0, *[1] * 8, 2, 2, 2, 3]
    assert not Character.objects.filter(notes__contains=":").exists()
    assert not Note.objects.filter(shared=True).exists()
    assert opened and not any("/users/" in name for name in opened)
    counts = [Gift.objects.filter(source=source).count() for source in ("word", "art", "artifact")]
    assert (counts, Artifact.objects.count(), Language.objects.count(), Item.objects.count()) == (
        [368, 170, 122],
        61,
        22,
        0,
    )
    for model in (Gift, Artifact, LibraryPower, LibraryWord):
        assert not model.objects.filter(text__regex=r"[a-z]: |@").exists()
    assert not LibraryPower.objects.filter(shown=True).exists()
    assert not host.campaign.characters.exclude(seat=None).exists()


def test_a_pack_and_the_same_pack_again(host):
    assert run(host, PACK) == "Imported powers: 2\n"
    assert list(LibraryPower.objects.values_list("name", "text")) == [
        ("Low tide", "The water steps back."),
        ("Undertow", "Pulls."),
    ]
    before = everything()
    assert run(host, PACK, PACK) == "Imported powers: 0 (2 already there)\n"
    assert run(host, PACK, "--preview") == "Found powers: 2 (2 already there)\n"
    assert run(host, PACK, "--duplicates", "--without", "powers") == ""
    assert everything() == before
    assert run(host, PACK, "--duplicates") == "Imported powers: 2\n"


def test_namesakes_are_skipped_one_for_one(host, zipped):
    run(host, zipped({"a.json": gift("Tide")}))
    assert (
        run(host, zipped({"a.json": gift("Tide"), "b.json": gift("Tide")})) == "Imported powers: 1 (1 already there)\n"
    )


def test_folders_are_groups_and_secrets_stay_with_the_gm(host, tmp_path):
    folders = [{"_id": "a", "name": "Sea", "type": "Item"}, {"_id": "b", "name": "Deep", "type": "Item", "parent": "a"}]
    seen = gift("Seen", folder="b", ownership={"default": 2})
    seen["system"]["description"] += '<section class="secret">It drowns.</section>'
    (tmp_path / "data").mkdir()
    for name, lines in {"folders": folders, "items": [seen, gift("Glimpsed", permission={"default": 1})]}.items():
        (tmp_path / f"data/{name}.db").write_text("\n".join(map(json.dumps, lines)))
    (tmp_path / "data/users.db").write_text(json.dumps(gift("Password")))
    assert "Secret sections are moved to the GM's notes.\n  Seen\n" in run(host, tmp_path)
    assert list(LibraryPower.objects.values_list("name", "group", "shown", "text")) == [
        ("Seen", "Sea / Deep", True, "Pulls."),
        ("Glimpsed", "", False, "Pulls."),
    ]
    assert list(Note.objects.values_list("text", "gm_text", "shared")) == [("", "Seen\nIt drowns.", False)]
    assert import_campaign(exported(host.campaign)).seat.campaign.librarypowers.count() == 2


def test_what_cannot_be_read_is_named_and_stops_nothing(host, zipped):
    files = {
        "../../good.json": gift("Good"),
        "cut.json": json.dumps(gift("Cut"))[:30],
        "torn.db": json.dumps(gift("Whole")) + '\n{"name": "To',
        "lang.json": {"Hello": "Привет"},
        "other.json": gift("Theirs", _stats={"systemId": "dnd5e"}),
        "mazes.json": case("mazes"),
        **{f"bad/{name.rpartition('/')[2]}": content for name, content in world_files("/folders/").items()},
        "bad/000003.log": b"not a log" * 10,
        "inner.zip": b"PK",
        "art/map.png": b"\x89PNG",
        "__MACOSX/._good.json": b"\0\5",
    }
    said = run(host, zipped(files))
    assert "Imported powers: 2" in said and "map.png" not in said and "._good" not in said
    for named in ("cut.json · This file is cut off", "torn.db · line 2", "lang.json", "divineGift · dnd5e: 1"):
        assert named in said
    for named in ("Ilo · This character is for Polymorph", "bad · This database is damaged", "inner.zip: A zip inside"):
        assert named in said


def test_an_artifacts_power_finds_it_in_another_file(host, zipped):
    power = {"name": "Toll", "type": "artifactPower", "system": {"artifactId": "b1"}}
    run(host, zipped({"a.json": power, "b.json": {"_id": "b1", "name": "Bell", "type": "artifact", "system": {}}}))
    assert list(LibraryPower.objects.values_list("source", "word")) == [("artifact", "Bell")]


def test_a_converted_worlds_stale_pack_is_passed_over(host, zipped):
    files = world_files("/items/") | {"long-campaign/data/items.db": gift("Stale")}
    assert "Found powers: 648" in run(host, zipped(files), "--preview")


def test_a_garbled_document_in_a_database_is_named(host, zipped):
    [(name, log)] = world_files("items/000003.log").items()
    said = run(
        host, zipped(world_files("/items/") | {name: log[:40000] + b"\xff" * 50 + log[40050:100000]}), "--preview"
    )
    assert "A damaged document was left out.\n  items · !items!" in said


def test_without_the_leveldb_library(host, monkeypatch):
    monkeypatch.setitem(sys.modules, "rleveldb", None)
    said = run(host, WORLD, PACK)
    assert "choose “Export Data”" in said and "Imported powers: 2" in said


@pytest.mark.parametrize(
    ("holder", "limit", "cause"),
    [
        (files, "MAX_FILE", "too large"),
        (files, "MAX_FILES", "too many files"),
        (files, "MAX_UNPACKED", "unpacked"),
        (sorting, "MAX_DOCUMENTS", "too many documents"),
        (LibraryEntry, "most", "Nothing was imported. Library: that would make 2"),
    ],
)
def test_past_a_limit_nothing_comes_in(host, zipped, monkeypatch, holder, limit, cause):
    monkeypatch.setattr(holder, limit, 1)
    before = everything()
    with pytest.raises(CommandError, match=cause):
        run(host, zipped({"hero.json": case("old"), "pack.db": PACK.read_bytes()}))
    assert everything() == before


def test_a_zip_that_only_claims_to_be_huge_is_told_both_causes(host, zipped, monkeypatch):
    data = bytearray((path := zipped({"hero.json": case("old")})).read_bytes())
    data[data.rindex(b"PK\1\2") + 27] = 0x7F  # The top byte of its size, unpacked.
    path.write_bytes(data)
    with pytest.raises(CommandError, match=r"too large.*a zip is damaged"):
        run(host, path)
    monkeypatch.setattr(files, "MAX_UNPACKED", 1)
    with pytest.raises(CommandError, match=r"too large.* MB\.$"):
        run(host, PACK)


def test_our_own_characters_and_mazes(db, zipped):
    maze = campaigns.found("Maze", "polymorph", "GM")
    said = run(maze, zipped({"ilo.json": case("mazes"), "edge.json": {"name": "Sly", "type": "edge", "system": {}}}))
    assert "Imported characters: 1\nImported features: 1\n" in said
    own = characters.export(maze.campaign.characters.get())
    run(maze, zipped({"ilo.json": own}), "--duplicates")
    assert characters.export(maze.campaign.characters.last()) == own


def test_the_page_previews_and_then_saves_what_is_ticked_once(godbound):
    files = {"w/hero.json": json.dumps(case("old") | {"name": "<b>Finch"}).encode(), "w/pack.db": PACK.read_bytes()}
    listing = json.dumps([[name, len(content)] for name, content in files.items()])

    def send(listing=listing, **form):
        form |= {"file": BytesIO(b"".join(files.values())), "listing": as_file(listing)}
        response = godbound.gm.client.post(godbound.gm.url("import_files"), form, headers={"Gloaming-Key": "1"})
        return [json.loads(line) for line in response.getvalue().splitlines()]

    before = everything()
    *progress, last = send()
    assert progress[0]["text"] == "Reading the files: 0 of 2"
    assert 'value="powers" checked' in last["arrived"] and "Yours alone" in last["arrived"]
    assert "did not arrive whole" in send('[["a.json", 999999]]')[-1]["refusal"]
    assert "Tick at least one" in send(confirm=1)[-1]["refusal"]
    assert everything() == before
    for _again in range(2):
        assert "The import is done" in send(confirm=1, kinds="powers")[-1]["arrived"]
    assert LibraryPower.objects.count() == 2 and everything()["Character"] == before["Character"]
    assert godbound.anna.client.post(godbound.anna.url("import_files"), {"file": as_file("{}")}).status_code == 403


def test_a_limit_shows_in_the_preview_and_stops_the_import_before_any_insert(godbound, zipped):
    gm, hero = godbound.gm, {"gloaming": "character", "system": "godbound", "stats": {}}
    path = zipped(
        {f"{number}.json": hero | {"name": f"Extra {number}"} for number in range(210)} | {"a.json": gift("A")}
    )
    excess = f"Characters: that would make {Character.objects.count() + 210}, and the limit is 200."

    def send(**form):
        with path.open("rb") as file, CaptureQueriesContext(connection) as queries:
            last = json.loads(gm.post("import_files", file=file, **form).getvalue().splitlines()[-1])
            return last, [query["sql"] for query in queries if query["sql"].startswith("INSERT")]

    assert excess in send()[0]["arrived"]
    assert f"Warning: {excess}" in run(Seat.objects.get(is_gm=True), path, "--preview")
    last, inserts = send(confirm=1, kinds=["characters", "powers"])
    assert excess in last["refusal"] and inserts == []
    assert "The import is done" in send(confirm=1, kinds="powers")[0]["arrived"]


def test_the_preview_uses_the_campaigns_terms_and_names_a_code_page(godbound):
    godbound.gm.do("rename", "gifts", value="Wonders")
    file = as_file(json.dumps(gift("Отлив уносит лодки"), ensure_ascii=False).encode("cp1251"))
    preview = json.loads(godbound.gm.post("import_files", file=file).getvalue().splitlines()[-1])["arrived"]
    assert "Wonders and other powers" in preview and "read as Windows-1251" in preview


def test_a_document_with_a_blank_name_stops_nothing(host, zipped):
    run(host, zipped({"odd.json": {"name": " ", "results": []}, "gift.json": gift("Undertow")}))
    assert LibraryPower.objects.get().name == "Undertow"
