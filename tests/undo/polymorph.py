"""Polymorph's actions in the model."""

from sheets.characters import trackers
from sheets.dice import Dice
from sheets.models import Affliction, Character, Condition, Gauge, Tracker
from sheets.records import rows
from table import rolls
from table.play import Attempt
from table.polymorph import commands as polymorph
from table.polymorph.models import Hazard
from tests.undo.model import Game, State


class Polymorph(Game):
    def prepare(self):
        self.cast.configure(game="mazes")
        self.hazard = self.cast.add_opponent("Maw", hearts=12).pk
        self.cast.add_row(Tracker, name="Luck", high=3, start=2, refills="rest", on=True)
        self.cast.add_row(Condition, name="Wet", on=True)
        self.tops = {each.pk: each.stats.maximums for each in Character.objects.all()}

    def read(self):
        settings = self.cast.campaign.settings
        found = {(name,): getattr(settings, name) for name in ("darkness", "treasure")}
        found["hazard",] = Hazard.objects.get().hearts
        for character in Character.objects.select_related("polymorph"):
            found |= {(name, character.pk): getattr(character.polymorph, name) for name in ("hearts", "stars")}
            found["luck", character.pk] = 2
        found |= {("luck", each.character_id): each.value for each in Gauge.objects.all()}
        found |= {("wet", each.character_id): 1 for each in Affliction.objects.all()}
        return State(found | dict(self.read_rolls()))

    def keep_limits(self, state):
        """No two of its rows share one."""

    def act_counter(self, pen):
        name, by = self.random.choice(["darkness", "treasure", "treasure"]), self.random.choice([-3, -1, 1, 2, 2])
        rows.step(pen, pen.campaign.settings, name, by)
        return lambda state: state.step((name,), by)

    def act_spend_treasure(self, pen):
        polymorph.spend(pen, None, "treasure", 2, "")
        return lambda state: state.spend(("treasure",), 2)

    def act_step(self, pen):
        character, name, by = self.character(), self.random.choice(["hearts", "stars"]), self.random.choice([-3, -1, 2])
        rows.step(pen, character.stats, name, by)
        return lambda state: state.step((name, character.pk), by, self.tops[character.pk][name])

    def act_spend_star(self, pen):
        polymorph.spend(pen, character := self.character(), "stars", 1, "")
        return lambda state: state.spend(("stars", character.pk), 1)

    def act_rest(self, pen):
        polymorph.rest(pen)

        def effect(state):
            for pk in self.people:
                for name, top in {
                    "hearts": self.tops[pk]["hearts"],
                    "stars": self.tops[pk]["stars"],
                    "luck": 3,
                }.items():
                    state[name, pk] = top

        return effect

    def act_luck(self, pen):
        character, by = self.character(), self.random.choice([-2, -1, 2])
        trackers.step(pen, Tracker.objects.get(), character, by)
        return lambda state: state.step(("luck", character.pk), by, 3)

    def act_condition(self, pen):
        character, held = self.character(), self.random.random() < 0.5
        trackers.afflict(pen, Condition.objects.get(), character, held)
        return lambda state: state.put(("wet", character.pk), held)

    def act_effect(self, pen):
        roll = rolls.roll_for(pen, self.character(), Attempt(what="effect", dice=Dice("3"), target=self.hazard))
        return self.rolled(roll, lambda state: None, lambda state: state.step(("hazard",), -3))

    def act_hazard(self, pen):
        rows.step(pen, Hazard.objects.get(), "hearts", by := self.random.choice([-5, 4]))
        return lambda state: state.step(("hazard",), by, 12)
