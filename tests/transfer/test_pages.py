"""Foundry's people, lore, factions, journal entries and tables."""

import json

from sheets.models import LibraryTable
from table.models import Note
from tests.transfer.test_drops import run


def test_what_players_could_not_read_goes_to_the_gms_part(host, tmp_path):
    secret = '<p>Kind.</p><section class="secret">A spy.</section>'
    leaves = [
        {"name": "Later", "sort": 2, "text": {"content": "<p>Ask @UUID[Actor.a1]{her}.</p>"}},
        {"name": "Ford", "sort": 1, "text": {"content": secret}, "ownership": {"default": -1}},
        {"name": "Plans", "text": {"content": "<p>Flood it.</p>"}, "ownership": {"default": 0}},
    ]
    leaves.append({"name": "Ford", "sort": 3, "text": {"markdown": '<section class="secret">Deep.</section>'}})
    guild = {"description": secret, "faction": {"features": "Boats."}, "tactics": ["<p>Bribe</p>"]}
    documents = [
        {"_id": "a1", "name": "Quill", "type": "npc", "system": {"description": secret, "notes": "Lame."}},
        {"_id": "a2", "name": "Wight", "type": "npc", "system": {"hd": {"max": 4}}},
        {"_id": "a3", "name": "Guild", "type": "npc", "system": guild, "ownership": {"default": 2}},
        {"_id": "f1", "name": "Tides", "type": "fact", "system": {"description": "Twice a day."}},
        {"_id": "j1", "name": "Ford", "pages": leaves, "ownership": {"default": 2}},
        {"_id": "j2", "name": "Old", "content": "<p>From version 9.</p>"},
    ]
    (tmp_path / "data").mkdir()
    (tmp_path / "data/journal.db").write_text("\n".join(map(json.dumps, documents)))
    run(host, tmp_path)
    assert list(Note.objects.values_list("name", "kind", "shared", "text", "gm_text")) == [
        ("Guild", "faction", True, "Kind.", "Bribe\n\nA spy."),
        ("Quill", "person", False, "Kind.", "Lame.\n\nA spy."),
        ("Tides", "lore", False, "Twice a day.", ""),
        ("Ford", "lore", True, "Kind.\n\n## Later\n\nAsk [[Quill|her]].", "## Plans\n\nFlood it.\n\nA spy.\n\nDeep."),
        ("Old", "lore", False, "From version 9.", ""),
    ]
    assert "Imported journal: 0 (2 already there)" in run(host, tmp_path)


def test_a_tables_unreadable_numbers_are_warned_of(host, tmp_path):
    results = [{"range": ["n/a", 5], "text": "Calm"}, {"range": [6, 6], "text": "Storm"}]
    (tmp_path / "table.json").write_text(json.dumps({"name": "Weather", "results": results}))
    assert "numbers could not all be read. Check its lines.\n  Weather" in run(host, tmp_path)
    assert LibraryTable.objects.get().text == "5: Calm\n6: Storm"
