"""What the seats write during the fault run, and what the database must hold afterwards."""

import asyncio
import contextlib
import json
import random
import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from benchmarks.client import BROKEN, Client, Reply
from benchmarks.figures import Figure
from benchmarks.stage import Table

ACTIONS = ("mental", "physical", "conflict", "resistance")
DARKEST = 12  # With four players, this crosses every tier.


@dataclass
class Write:
    key: str
    kind: str  # That of the event which it must leave.
    path: str
    form: dict[str, str]
    sent: int = 0
    acknowledged: bool = False

    async def send(self, client: Client) -> Reply:
        self.sent += 1
        reply = await client.post(self.path, self.form, self.key)
        self.acknowledged = reply.status in (200, 204)
        return reply

    async def insist(self, client: Client) -> None:
        """Sends it under the same key until an answer comes. The caller sets the time limit."""
        while not self.acknowledged:
            with contextlib.suppress(*BROKEN):
                (await self.send(client)).expect(200, 204)
                return
            await asyncio.sleep(0.1)


def players_writes(table: Table, place: int, chance: random.Random) -> Iterator[Write]:
    player = table.players[place]
    for turn in count():
        key, kind = f"player{place}-{turn}", chance.choice(("roll", "roll", "edit", "say"))
        secrecy = {"secret": "on"} if chance.random() < 0.2 else {}
        if kind == "roll":
            yield Write(key, kind, f"{player.sheet}roll/", {"what": chance.choice(ACTIONS), **secrecy})
        elif kind == "edit":
            yield Write(key, kind, f"{table.path}edit/character/{player.character}/description/", {"value": key})
        else:
            yield Write(key, kind, f"{table.path}say/", {"text": f"Слово {key}", **secrecy})


def gms_writes(table: Table, darkness: int, chance: random.Random) -> Iterator[Write]:
    """No step is stopped by a bound, so each must count."""
    path = f"{table.path}step/polymorphsettings/{table.links['settings']}/darkness/"
    for turn in count():
        by = chance.choice([by for by in (-3, -1, 1, 3) if 0 <= darkness + by <= DARKEST])
        darkness += by
        yield Write(f"gm-{turn}", "step", path, {"by": str(by)})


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

    def _faults(self, writes: list[Write]) -> Iterator[str]:
        query = """SELECT key, kind, data, table_roll.id FROM sheets_event
            LEFT JOIN table_roll ON event_id = sheets_event.id WHERE sheets_event.campaign_id = ? AND seq > ?"""
        events = self._rows(query, self.campaign, self.first_seq)
        stored = {key.partition(":")[2]: (kind, json.loads(data), roll) for key, kind, data, roll in events if key}
        kept = [write for write in writes if write.acknowledged]
        for write in kept:
            kind, data, roll = stored.get(write.key, ("", {}, None))
            same = all(data.get(name) == write.form.get(name) for name in ("what", "text"))
            if kind != write.kind or not same or (kind == "roll") != bool(roll):
                yield f"{write.key} is lost or changed"
        if Counter(event[1] for event in events) != Counter(write.kind for write in kept):
            yield "the events are not one for each write"
        if self.darkness != self.first_darkness + sum(int(write.form.get("by", 0)) for write in kept):
            yield "Darkness is not the sum of its steps"
        texts = dict(map(tuple, self._rows("SELECT id, description FROM sheets_character")))
        for path, text in {write.path: write.form["value"] for write in kept if write.kind == "edit"}.items():
            if texts[int(path.split("/")[-3])] != text:
                yield f"{text} is not its sheet's description"

    def audit(self, writes: list[Write]) -> Iterator[Figure]:
        faults, kept = list(self._faults(writes)), [write for write in writes if write.acknowledged]
        figure = "; ".join(faults[:3]) or f"{len(kept):,}, of which {sum(each.sent > 1 for each in kept):,} were resent"
        yield Figure("Acknowledged writes", figure, "each there exactly once", bool(kept) and not faults)
        query = "SELECT seq FROM sheets_event WHERE campaign_id = ? ORDER BY seq"
        numbers, last = [row[0] for row in self._rows(query, self.campaign)], self.seq
        figure = f"{len(numbers):,} events, the last numbered {last:,}"
        yield Figure("Event numbers", figure, "no gap", numbers == list(range(1, last + 1)))
        checked = [
            str(row[0]) for pragma in ("integrity", "foreign_key") for row in self._rows(f"PRAGMA {pragma}_check")
        ]
        yield Figure("Database integrity", "; ".join(checked[:3]), "ok", checked == ["ok"])
