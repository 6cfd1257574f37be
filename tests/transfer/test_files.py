"""Files as people save them, and files that cannot be read."""

import json
from collections.abc import Iterator

import pytest

from sheets.inputs import Refusal
from sheets.transfer import characters, jsonfile
from tests.transfer.playing import Game
from tests.transfer.support import as_file, case, everything, exported, import_campaign, import_character

HERO = json.dumps(case("wrapped"), ensure_ascii=False, indent=1)
SAVED_AS = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "big-endian UTF-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").replace("\\n", "\\r\\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "sorted keys on one line": lambda text: json.dumps(json.loads(text), sort_keys=True),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_character_reads_the_same(host, how):
    clean, saved = (import_character(host, content)[0] for content in (HERO, SAVED_AS[how](HERO)))
    assert characters.export(saved) == characters.export(clean)


def test_a_campaign_reads_the_same(db):
    clean = exported(Game("polymorph", 1).run(30))
    loose = {"numbers as text": lambda text: json.dumps(json.loads(text, parse_int=str))}
    for how, save in (SAVED_AS | loose).items():
        assert exported(import_campaign(save(clean)).seat.campaign) == clean, how


@pytest.mark.parametrize(("name", "encoding"), [("Веснянка", "cp1251"), ("Zoë Müller", "cp1252")])
def test_notepads_ansi_is_read_with_a_warning(host, name, encoding):
    content = json.dumps(case("old") | {"name": name}, ensure_ascii=False).encode(encoding)
    character, warnings = import_character(host, content)
    assert character.name == name and f"Windows-{encoding[2:]}" in warnings[0]


def test_where_a_chunk_ends_does_not_matter(monkeypatch):
    text = '{"a": [1234567, -1.5e3, true, null, "я\\u044f\\ud83c\\udfb2🎲", {"b": [false]}], "c": 120, "d": []}'
    for size in range(1, len(text.encode())):
        monkeypatch.setattr(jsonfile, "CHUNK", size)
        members = jsonfile.JsonFile(as_file(text)).members()
        assert {key: list(value) if isinstance(value, Iterator) else value for key, value in members} == json.loads(
            text
        )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_called_cut_off(encoding):
    whole = '{"a": [12, -1.5e3, true, "я\\u044f"], "b": {"c": null, "d": "ёж"}}'.encode(encoding)
    for end in range(4, len(whole)):
        with pytest.raises(Refusal, match="cut off"):
            list(jsonfile.JsonFile(as_file(whole[:end])).members())


UNREADABLE = {
    "empty": b" \n",
    "not a JSON export|not a campaign": b'{"hello": 1}',
    "not a JSON export": b"PK\x03\x04\xff\xfe\x00",
    "starts with “```json {}”": b"```json\n{}",
    "line 3 has a mistake": b'{\n"a": 1,\n}',
    "line 2 has a mistake": b"{}\n{}",
    "nested too deeply: the limit is 32": b'{"a": ' + b"[" * 40 + b"]" * 40 + b"}",
    "nested too deeply": b'{"a": ' + b"[" * 100_000,
    "too many digits": b'{"a": ' + b"9" * 5000 + b"}",
    "“name” twice": b'{"name": 1, "name": 2}',
    "“hp” twice": b'{"a": {"hp": 1, "hp": 2}}',
    "damaged": '{"name": "Веснянка'.encode() + b'\xff"}',
    "kind “map”": b'{"gloaming": "map"}',
    "newer Gloaming": b'{"version": 2, "gloaming": "KIND", "anything": [',
    "“first” is not a version": b'{"gloaming": "KIND", "version": "first"}',
    "“chess”, which Gloaming does not play": b'{"gloaming": "KIND", "version": 1, "system": "chess"}',
    "which game system": b'{"gloaming": "KIND"}',
    "more than 500000 parts": b'{"a": {"b": "' + b"[" * 500_001 + b'"}}',
    "too large.*16 MB": b'{"a": "' + b"x" * (17 << 20) + b'"}',
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_is_refused_with_the_cause(host, cause):
    before = everything()
    with pytest.raises(Refusal, match=cause):
        import_character(host, UNREADABLE[cause].replace(b"KIND", b"character"))
    with pytest.raises(Refusal, match=cause):
        import_campaign(UNREADABLE[cause].replace(b"KIND", b"campaign"))
    assert everything() == before


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("w+b") as file:
        file.truncate(jsonfile.MAX_FILE + 1)
        with pytest.raises(Refusal, match="the limit is 200 MB"):
            jsonfile.JsonFile(file)


def test_each_importer_points_to_the_other(host):
    character, _ = import_character(host, HERO)
    with pytest.raises(Refusal, match="a whole campaign"):
        import_character(host, exported(host.campaign))
    for content in (HERO, characters.export(character)):
        with pytest.raises(Refusal, match="inside a campaign"):
            import_campaign(content)
