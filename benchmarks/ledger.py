"""What the database must hold after the fault run."""

import contextlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.stage import Table
from benchmarks.writes import Write


class Ledger:
    """Reads the database's file directly, so that no code of the server vouches for itself."""

    def __init__(self, data: Path, table: Table) -> None:
        self.file, self.campaign = data / "gloaming.sqlite3", table.links["id"]
        self.first_seq, self.first_darkness = self.seq, self.darkness

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with contextlib.closing(sqlite3.connect(f"{self.file.as_uri()}?mode=ro", uri=True, timeout=30)) as database:
            return database.execute(query, values).fetchall()

    @property
    def seq(self) -> int:
        return int(self._rows("SELECT seq FROM sheets_campaign WHERE id = ?", self.campaign)[0][0])

    @property
    def darkness(self) -> int:
        query = "SELECT darkness FROM polymorph_polymorphsettings WHERE campaign_id = ?"
        return int(self._rows(query, self.campaign)[0][0])

    def _taken_back(self, kept: list[Write]) -> Iterator[str]:
        query = """SELECT seq FROM sheets_event LEFT JOIN table_roll ON event_id = sheets_event.id
            WHERE sheets_event.campaign_id = ? AND seq > ? AND (undone OR voided) ORDER BY seq"""
        struck = [row[0] for row in self._rows(query, self.campaign, self.first_seq)]
        if struck != sorted(write.target.event for write in kept if write.target):
            yield "what is struck out is not what was undone or voided, once each"
        steps = [int(write.form["by"]) for write in kept if write.kind == "step" and write.event not in struck]
        if self.darkness != self.first_darkness + sum(steps):
            yield "Darkness is not the sum of the steps that stand"

    def _faults(self, writes: list[Write]) -> Iterator[str]:
        query = """SELECT key, kind, audience, data, table_roll.id FROM sheets_event
            LEFT JOIN table_roll ON event_id = sheets_event.id WHERE sheets_event.campaign_id = ? AND seq > ?"""
        events = self._rows(query, self.campaign, self.first_seq)
        stored = {key.partition(":")[2]: rest for key, *rest in events if key}
        kept = [write for write in writes if write.acknowledged]
        for write in kept:
            kind, audience, data, roll = stored.get(write.key, ("", "", "{}", None))
            same = all(json.loads(data).get(name) == write.form[name] for name in write.form.keys() & {"what", "text"})
            if (kind, audience) != (write.stored_as, write.audience) or not same or (kind == "roll") != bool(roll):
                yield f"{write.key} is lost or changed"
        if Counter(event[1] for event in events) != Counter(write.stored_as for write in kept):
            yield "the events are not one for each write"
        yield from self._taken_back(kept)
        texts = dict(map(tuple, self._rows("SELECT id, description FROM sheets_character")))
        for path, text in {write.path: write.form["value"] for write in kept if write.kind == "edit"}.items():
            if texts[int(path.split("/")[-3])] != text:
                yield f"{text} is not its sheet's description"

    def audit(self, writes: list[Write]) -> Iterator[Figure]:
        faults, kept = list(self._faults(writes)), [write for write in writes if write.acknowledged]
        counts = {
            "writes": len(kept),
            "undos": sum(each.kind == "undo" for each in kept),
            "voids": sum(each.kind == "void" for each in kept),
            "lost answers found out": sum(each.found_out for each in kept),
            "tapped again": sum(each.taps > 1 for each in kept),
            "refused besides": sum(bool(each.refusal) for each in writes),
        }
        figure = "; ".join(faults[:3]) or ", ".join(f"{name}: {number:,}" for name, number in counts.items())
        yield Figure("Acknowledged writes", figure, "each there exactly once", bool(kept) and not faults)
        query = "SELECT seq FROM sheets_event WHERE campaign_id = ? ORDER BY seq"
        numbers, last = [row[0] for row in self._rows(query, self.campaign)], self.seq
        figure = f"{len(numbers):,} events, the last numbered {last:,}"
        yield Figure("Event numbers", figure, "no gap", numbers == list(range(1, last + 1)))
        checked = [
            str(row[0]) for pragma in ("integrity", "foreign_key") for row in self._rows(f"PRAGMA {pragma}_check")
        ]
        yield Figure("Database integrity", "; ".join(checked[:3]), "ok", checked == ["ok"])
