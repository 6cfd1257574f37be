"""Random legal actions, each with its effect on a plain dictionary. None of this reads the journal.

An action carries out a command and returns its effect. `need` is what the effect cannot do without. `limit` is
what several rows share, which an undo checks only in the state that it leaves.
"""

import random
from collections import Counter

from sheets.models import Character
from table import rolls


class Impossible(Exception):
    pass


class State(Counter):
    over_a_limit = False

    def need(self, condition):
        if not condition:
            raise Impossible

    def limit(self, condition):
        self.over_a_limit |= not condition

    def step(self, key, by, top=9999, low=0):
        self[key] = min(max(self[key] + by, low), max(top, self[key]))

    def spend(self, key, amount):
        self.need(self[key] >= amount)
        self[key] -= amount

    def put(self, key, value):
        self[key] = value

    def named(self, kind):
        return [key for key, value in self.items() if key[0] == kind and value]


class Game:
    def __init__(self, cast, seed):
        self.cast, self.random = cast, random.Random(seed)
        self.people = [cast.anna.pk, cast.boris.pk]
        self.waiting = []  # The rolls that could be applied, and the effect of that.
        self.roll = None  # That which the last action followed from.
        self.prepare()
        self.first = self.read()

    def character(self):
        return Character.objects.get(pk=self.random.choice(self.people))

    def act_apply(self, pen):
        seq, effect = self.random.choice(self.waiting[-3:])
        rolls.apply(pen, pen.campaign.rolls.get(event__seq=seq))
        self.roll = seq

        def once(state):
            state.need(not state["applied", seq] and state["rolled", seq])
            state["applied", seq] = 1
            effect(state)

        return once

    def rolled(self, roll, effect, harm):
        seq = roll.event.seq
        self.waiting.append((seq, harm))
        return lambda state: (effect(state), state.put(("rolled", seq), 1))

    def read_rolls(self):
        stored = self.cast.campaign.rolls.values_list("event__seq", "voided", "applied", "leftover")
        for seq, voided, applied, leftover in stored:
            yield from {("rolled", seq): not voided, ("applied", seq): applied, ("leftover", seq): leftover}.items()
