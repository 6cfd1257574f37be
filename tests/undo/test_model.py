"""Undo and Void at random places, against a replay of the other actions' effects."""

import os
from collections import Counter
from contextlib import suppress

import pytest

from sheets.inputs import Refusal
from sheets.records.journal import writing
from table.undo.commands import InTheWay, take_back
from table.undo.plan import Contradiction, counts
from tests.cast import Cast
from tests.undo.godbound import Godbound
from tests.undo.model import Impossible, State
from tests.undo.polymorph import Polymorph

SEEDS = range(int(os.environ.get("UNDO_SEEDS", "2")))
TURNS = 220


class Player:
    def __init__(self, system, seed):
        self.cast = Cast(system)
        self.game = {"godbound": Godbound, "polymorph": Polymorph}[system](self.cast, seed)
        self.random, self.start = self.game.random, self.cast.campaign.seq
        self.effects, self.follows = {}, {}  # By the number of each action's entry.
        self.counting, self.turned = set(), {}  # The actions that count, and those that each undo turned.
        self.tally = Counter()

    def replay(self, counting):
        state = State(self.game.first)
        for seq in sorted(counting):
            self.effects[seq](state)
        return state

    def check(self):
        stored, expected = self.game.read(), self.replay(self.counting)
        assert {key: (stored[key], expected[key]) for key in {*stored, *expected} if stored[key] != expected[key]} == {}

    def act(self):
        self.game.roll = None
        action = getattr(self.game, self.random.choice([name for name in dir(self.game) if name.startswith("act_")]))
        with suppress(Refusal, IndexError):
            with writing(self.cast.gm.seat) as pen:
                seq, effect = pen.campaign.seq + 1, action(pen)
            if pen.campaign.seq >= seq:
                self.effects[seq], self.follows[seq] = effect, self.game.roll
                self.counting.add(seq)

    def is_possible(self, counting):
        try:
            state = self.replay(counting)
        except Impossible:
            return False
        self.game.keep_limits(state)
        return not state.over_a_limit

    def wanted(self, entry):
        """What would count afterwards. A voided roll takes with it what it dealt."""
        turning = self.turned.get(entry.seq) or {entry.seq: entry.seq not in self.counting}
        counting = {seq for seq in self.effects if turning.get(seq, seq in self.counting)}
        return counting - {seq for seq in counting if self.follows[seq] in self.counting - counting}

    def take_back(self, entry, together=""):
        with writing(self.cast.gm.seat) as pen:
            seq = pen.campaign.seq + 1
            take_back(pen, entry, again=not counts(entry), together=together)
        events = self.cast.campaign.events.select_related("roll")
        assert events.filter(seq__gte=seq).exclude(kind="tier").count() == 1
        before, self.counting = (
            self.counting,
            {each.seq for each in events.filter(seq__in=self.effects) if counts(each)},
        )
        self.turned[seq] = {each: each in before for each in before ^ self.counting}

    def undo(self):
        events = self.cast.campaign.events.select_related("roll").filter(seq__in={*self.effects, *self.turned})
        entries = [each for each in events.order_by("seq") if counts(each) or each.kind == "roll"]
        entry = self.random.choice(entries[-self.random.choice([3, 10, 25, 60]) :])
        wanted = self.wanted(entry)
        try:
            self.take_back(entry)
        except Refusal as refusal:
            assert isinstance(refusal, InTheWay) or isinstance(refusal.__cause__, Contradiction), str(refusal)
            assert "In the way: " in str(refusal)
            assert not self.is_possible(wanted), str(refusal)
            self.tally["refused"] += 1
            self.check()
            if isinstance(refusal, InTheWay) and self.random.random() < 0.5:
                self.take_back(entry, refusal.together)
                assert self.counting != wanted
                self.tally["together"] += 1
        else:
            assert self.counting == wanted
            self.tally["undone"] += 1
        self.check()


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", ["godbound", "polymorph"])
def test_an_undo_is_a_replay_of_the_rest(db, system, seed, monkeypatch):
    player = Player(system, seed)
    monkeypatch.setattr("tests.dice.seeded", lambda sides: player.random.randint(1, sides))
    for turn in range(TURNS):
        player.undo() if turn > 10 and player.random.random() < 0.3 else player.act()
    player.check()
    assert player.tally["undone"] >= max(30, 2 * player.tally["refused"]), player.tally
