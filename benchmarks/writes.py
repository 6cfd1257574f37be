"""What the seats write during the fault run, and how each learns what came of it."""

import asyncio
import contextlib
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from benchmarks.client import BROKEN, Client, Reply
from benchmarks.stage import Table

ACTIONS = ("mental", "physical", "conflict", "resistance")
KINDS = {"roll", "edit", "say", "step", "undo", "void"}
DARKEST = 12  # With four players, this crosses every tier.
DEADLINE = 3  # Seconds. A page's is longer, which would only make the run slower.
NOT_YET, REFUSED = 202, 422


@dataclass
class Write:
    """One intention. It is tapped again, under a new key, only when the page has said that it did not go through."""

    name: str
    kind: str  # That of the event which it must leave.
    path: str
    form: dict[str, str]
    audience: str = "public"
    readers: set[Client] = field(default_factory=set)  # Of one that is not public.
    target: "Write | None" = None  # What it undoes or voids. The server may refuse that, with a cause.
    taps: int = 0
    event: int = 0
    refusal: str = ""
    found_out: bool = False  # It acted, and its answer was lost.

    @property
    def stored_as(self) -> str:
        """The kind of its event."""
        return "undo" if self.kind == "void" else self.kind

    @property
    def key(self) -> str:
        return f"{self.name}.{self.taps}"

    @property
    def acknowledged(self) -> bool:
        return bool(self.event)

    async def send(self, client: Client, headers: dict[str, str] | None = None) -> Reply:
        reply = await client.post(self.path, self.form, self.key, headers)
        if reply.status in (200, 204):
            self.event = reply.event
        return reply

    async def insist(self, client: Client) -> None:
        """As static/js/taps.js and its user do. The caller sets the time limit."""
        while not (self.acknowledged or self.refusal):
            self.taps += 1
            until = {"Gloaming-Until": str(int((time.time() + DEADLINE) * 1000))}
            try:
                reply = (await self.send(client, until)).expect(200, 204, REFUSED)
            except BROKEN:
                await self._find_out(client, until)
                continue
            if reply.status == REFUSED and "took too long" not in reply.text:
                if not (self.target and reply.text):
                    reply.expect(200, 204)
                self.refusal = reply.text

    async def _find_out(self, client: Client, until: dict[str, str]) -> None:
        while True:
            with contextlib.suppress(*BROKEN):
                reply = await self.send(client, {**until, "Gloaming-Asking": "1"})
                if reply.expect(204, NOT_YET, REFUSED).status != NOT_YET:
                    self.found_out = self.acknowledged
                    return
            await asyncio.sleep(0.25)


def players_writes(table: Table, place: int, chance: random.Random, rolls: list[Write]) -> Iterator[Write]:
    """Rolls that have been made are added to `rolls`, for the GM to void."""
    player, neighbour = table.players[place], table.players[place - 1]
    for turn in count():
        name, kind = f"player{place}-{turn}", chance.choice(("roll", "roll", "edit", "say"))
        if kind == "edit":
            yield Write(name, kind, f"{table.path}edit/character/{player.character}/description/", {"value": name})
            continue
        audience = chance.choice(("public", "public", "secret", "blind" if kind == "roll" else "whisper"))
        secrecy, readers = {
            "public": ({}, set()),
            "secret": ({"secret": "on"}, {player.client, table.gm}),
            "blind": ({"blind": "on"}, {table.gm}),
            "whisper": ({"to": str(table.links["seats"][neighbour.character])}, {player.client, neighbour.client}),
        }[audience]
        if kind == "say":
            yield Write(name, kind, f"{table.path}say/", {"text": f"Слово {name}", **secrecy}, audience, readers)
        else:
            form = {"what": chance.choice(ACTIONS), **secrecy}
            yield (roll := Write(name, kind, f"{player.sheet}roll/", form, audience, readers))
            rolls.append(roll)


def gms_writes(table: Table, darkness: int, chance: random.Random, rolls: list[Write]) -> Iterator[Write]:
    """No step is stopped by a bound, so each must count. Some are undone, and some of those a second time."""
    path = f"{table.path}step/polymorphsettings/{table.links['settings']}/darkness/"
    for turn in count():
        by = chance.choice([by for by in (-3, -1, 1, 3) if 0 <= darkness + by <= DARKEST])
        darkness += by
        yield (step := Write(f"gm-{turn}", "step", path, {"by": str(by)}))
        for attempt in range(2 - turn % 3):
            yield (undo := Write(f"undo-{turn}-{attempt}", "undo", f"{table.path}undo/{step.event}/", {}, target=step))
            darkness -= by * undo.acknowledged
        if rolls:
            roll = rolls.pop(chance.randrange(len(rolls)))
            address = f"{table.path}rolls/{roll.event}/void/"
            yield Write(f"void-{turn}", "void", address, {}, roll.audience, roll.readers, target=roll)
