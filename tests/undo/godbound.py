"""Godbound's actions in the model."""

from rules import godbound as rules
from sheets.characters import handing
from sheets.dice import Dice
from sheets.godbound import commands as heroes
from sheets.godbound.models import Commitment, Contribution, Project, Weapon
from sheets.models import Character, Item
from sheets.models.character import StashedItem
from sheets.records import rows
from table import effects, rolls
from table.godbound import commands as godbound
from table.godbound import foe_turns, targets
from table.godbound.bands import Band
from table.godbound.downtime import projects
from table.godbound.models import Foe, FoePower
from table.models.effects import CharacterEffect
from table.play import Attempt
from tests.cast import BORIS
from tests.undo.model import Game, State


class Godbound(Game):
    COST, INCOME, ESSENCE = 4, 2, 2

    def prepare(self):
        gm = self.cast.gm
        self.foe = self.cast.add_opponent(
            "Wight", hit_dice=4, actions=2, essence=self.ESSENCE, attack_bonus=20, dice="1d12"
        ).pk
        gm.do("add_to_foe", self.foe, "foepower", name="Wail")
        gm.edit(FoePower.objects.get(), cost="scene")
        self.project = self.cast.anna.add("project", "Bridge", scope=self.COST).pk
        for person in (self.cast.anna, self.cast.boris):
            gm.edit(person.stats, other_income=self.INCOME, fray_dice="1d12")
            self.cast.add_row(Weapon, character=person.character, attribute="strength", dice="1d8")
            person.add("item", "Coins", quantity=3)
        gm.do("create_character", **{**BORIS, "name": "Morwen"}, seat="hidden")
        self.villain = Character.objects.latest("pk")
        self.cast.add_row(Weapon, character=self.villain, dice="1d8", always_hits=True)
        gm.edit(self.villain.stats, spare_hp=3, reduction=1)
        gm.do("bring_character", character=self.villain.pk)
        gm.edit(place := self.villain.foes.get(), revealed=True)
        self.place = place.pk

    def read(self):
        settings, foe = self.cast.campaign.settings, Foe.everything.get(pk=self.foe)
        found = {(name,): getattr(settings, name) for name in ("round", "month")}
        for name in ("hit_dice_left", "actions_left", "scene_essence", "deleted"):
            found["foe", name] = getattr(foe, name)
        found["villain", "deleted"] = Foe.everything.get(pk=self.place).deleted
        for character in Character.objects.select_related("godbound"):
            names = ["hp", "level", "hp_bonus", "acted", "frayed", "fury_level", "fury_rounds", "dominion", "spare_hp"]
            found |= {(name, character.pk): getattr(character.godbound, name) for name in (*names, "helpless_rounds")}
        for stake in (*Project.objects.all(), *Contribution.objects.all()):
            found |= {("given", stake.character_id, what): getattr(stake, what) for what in ("influence", "dominion")}
        found |= {("point", each.character_id, each.duration, each.pk): 1 for each in Commitment.objects.all()}
        for each in CharacterEffect.objects.all():
            found["effect", each.character_id, each.span] = each.rounds + 1
        for item in (*Item.objects.all(), *StashedItem.objects.all()):
            found["coins", item.kind_name(), item.pk] = item.quantity
        return State(found | dict(self.read_rolls()))

    def fighting(self, **which):
        return Foe.objects.filter(**which)[0]

    def on_foe(self, state, name, by, top=9999):
        state.need(not state["foe", "deleted"])
        state.step(("foe", name), by, top)

    def act_bring_back(self, pen):
        pen.set(foe := self.random.choice(Foe.everything.filter(deleted=True)), deleted=False)
        pen.event("restore")
        return lambda state: state.put(("villain" if foe.character_id else "foe", "deleted"), 0)

    def top(self, state, pk):
        return rules.max_hp(state["level", pk], 13) + state["hp_bonus", pk]

    def keep_limits(self, state):
        for pk in self.people:
            level = state["level", pk]
            points = sum(key[1] == pk for key in state.named("point"))
            state.limit(points <= level + 1 + level * bool(state["fury_rounds", pk]))
            state.limit(state["given", pk, "influence"] <= level + 1)
        state.limit(sum(state[key] for key in state.named("given")) <= self.COST)
        state.limit(state["foe", "scene_essence"] <= self.ESSENCE)

    def step(self, state, pk, by):
        spared = min(state["spare_hp", pk], max(0, -by))
        state["spare_hp", pk] -= spared
        state.step(("hp", pk), by + spared, self.top(state, pk))

    def act_spare(self, pen):
        rows.edit(pen, (character := self.character()).stats, "spare_hp", value := self.random.randrange(1, 8))
        return lambda state: state.put(("spare_hp", character.pk), value)

    def act_hand(self, pen):
        """Coins are never made or lost, so `read` would show any that an undo doubled."""
        thing = self.random.choice([*Item.objects.all(), *StashedItem.objects.all()])
        to = self.random.choice([each for each in (self.character(), None) if each != thing.sheet_of])
        held, before = thing.quantity, self.read()
        handing.hand(pen, thing, to, count := self.random.choice([1, held]))
        pile = (to.items if to else StashedItem.objects).first()
        left, joined = (("coins", each.kind_name(), each.pk) for each in (thing, pile))

        def effect(state):
            state.need(state[left] == held if count == held else state[left])
            state.need(state[joined] or not before[joined])
            state.spend(left, count)
            state[joined] += count

        return effect

    def act_villain_attacks(self, pen):
        victim, foe, fighting = self.character(), self.fighting(character=self.villain), pen.campaign.settings.round
        roll = foe_turns.attack(pen, Band(foe.name, [foe]), foe_turns.Plan([victim]), "public")
        harm = sum(each.due for each in targets.due(roll))

        def mark_it(state):
            if fighting:
                state.need(state["round",])
                state["acted", self.villain.pk] = 1

        return self.rolled(roll, mark_it, lambda state: self.step(state, victim.pk, -harm))

    def act_villain_is_struck(self, pen):
        character, pk = self.character(), self.villain.pk
        aim = {"weapon": character.weapons.first().pk, "target": self.fighting(character=self.villain).pk}
        roll = rolls.roll_for(pen, character, Attempt(what="damage", dice=Dice("8"), **aim))
        harm, seq = sum(each.due for each in targets.due(roll)) - 1, roll.event.seq

        def wound(state):
            state["leftover", seq] = max(0, harm - state["hp", pk] - state["spare_hp", pk])
            self.step(state, pk, -harm)

        return self.rolled(roll, lambda state: None, wound)

    def act_step(self, pen):
        character, by = self.character(), self.random.choice([-9, -5, -3, 2, 4])
        rows.step(pen, character.stats, "hp", by)
        return lambda state: self.step(state, character.pk, by)

    act_step_more = act_step

    def act_type(self, pen):
        character, value = self.character(), self.random.randrange(9)
        rows.edit(pen, character.stats, "hp", value)
        return lambda state: state.put(("hp", character.pk), value)

    def act_toughen(self, pen):
        rows.step(pen, (character := self.character()).stats, "hp_bonus", 1)
        return lambda state: self.grow(state, character.pk, "hp_bonus")

    def grow(self, state, pk, name):
        before = self.top(state, pk)
        state[name, pk] += 1
        state["hp", pk] += (self.top(state, pk) - before) * bool(state["hp", pk])

    def act_level(self, pen):
        character = self.character()
        if (level := character.stats.level + 1) < 4:
            heroes.level_up(pen, character, level, "")
        pk = character.pk
        return lambda state: (state.need(state["level", pk] == level - 1), self.grow(state, pk, "level"))

    def is_late(self, state):
        """Say whether the foes have begun their turn."""
        wight = state["foe", "actions_left"] < 2 and not state["foe", "deleted"]
        villain = state["acted", self.villain.pk] and not state["villain", "deleted"]
        return bool(state["round",] and (wight or villain))

    def act_fury(self, pen):
        character = min(Character.objects.filter(hidden=False), key=lambda each: each.stats.hp)
        heroes.begin_fury(pen, character)
        pk = character.pk

        def effect(state):
            state.need(not state["hp", pk] and state["fury_level", pk] != state["level", pk])
            state["hp", pk] = (self.top(state, pk) + 1) // 2
            state["fury_level", pk], state["acted", pk] = state["level", pk], state["acted", pk] or self.is_late(state)
            state["fury_rounds", pk] = state["level", pk] + state["acted", pk]

        return effect

    def end(self, state, *spans):
        for key in (*state.named("point"), *state.named("effect")):
            state[key] *= key[2] not in spans
        for pk in self.people:
            state["fury_rounds", pk] = state["helpless_rounds", pk] = 0
        state["foe", "scene_essence"] *= "scene" not in spans or state["foe", "deleted"]

    def act_round(self, pen):
        before = pen.campaign.settings.round
        godbound.set_round(pen, number := 0 if before > 3 else before + 1)

        def effect(state):
            state.need(state["round",] == before)
            state["round",] = number
            if not state["foe", "deleted"]:
                state["foe", "actions_left"] = 2
                state["foe", "deleted"] = not (number or state["foe", "hit_dice_left"])
            state["villain", "deleted"] |= not (number or state["hp", self.villain.pk])
            for pk in (*self.people, self.villain.pk):
                state["acted", pk] = state["frayed", pk] = 0
                state.step(("effect", pk, "rounds"), -1)
                fury = state["fury_rounds", pk]
                state["helpless_rounds", pk] = before and (5 if fury == 1 else max(0, state["helpless_rounds", pk] - 1))
                state.step(("fury_rounds", pk), -(bool(before) or fury > state["fury_level", pk]))
            if not number:
                self.end(state, "rounds")

        return effect

    def act_scene(self, pen):
        godbound.end_scene(pen)
        return lambda state: self.end(state, "rounds", "scene")

    def act_day(self, pen):
        godbound.new_day(pen)

        def effect(state):
            self.end(state, "rounds", "scene", "day")
            for pk in (*self.people, self.villain.pk):
                state.step(("hp", pk), 999, self.top(state, pk))

        return effect

    def act_commit(self, pen):
        character, duration = self.character(), self.random.choice(["scene", "day", "in_use"])
        heroes.commit(pen, character, "Wall", duration)
        key = ("point", character.pk, duration, Commitment.objects.latest("pk").pk)
        return lambda state: (state.put(key, 1), self.keep_limits(state))

    act_commit_more = act_commit

    def act_release(self, pen):
        heroes.release(pen, point := self.random.choice(Commitment.objects.all()))
        return lambda state: state.put(("point", point.character_id, point.duration, point.pk), 0)

    def act_effect(self, pen):
        character, span = self.character(), self.random.choice(["rounds", "scene", "day"])
        effects.put_on(pen, character, span, span, 2)
        pk = character.pk

        def effect(state):
            yet_to_act = bool(state["round",]) and not (state["acted", pk] or self.is_late(state))
            state["effect", pk, span] = 3 - yet_to_act if span == "rounds" else 1

        return effect

    def act_effect_over(self, pen):
        effects.take_off(pen, effect := self.random.choice(CharacterEffect.objects.all()))
        return lambda state: state.put(("effect", effect.character_id, effect.span), 0)

    def act_month(self, pen):
        projects.new_month(pen, number := pen.campaign.settings.month + 1, "public")

        def effect(state):
            state.need(state["month",] == number - 1)
            state.update({("month",): 1, **{("dominion", pk): self.INCOME for pk in self.people}})

        return effect

    def act_give(self, pen):
        character, what = self.character(), self.random.choice(["influence", "influence", "dominion"])
        projects.contribute(pen, character, Project.objects.get(), what, 1, "public")

        def effect(state):
            state["given", character.pk, what] += 1
            if what == "dominion":
                state.spend(("dominion", character.pk), 1)
            self.keep_limits(state)

        return effect

    def act_withdraw(self, pen):
        projects.withdraw(pen, character := self.character(), Project.objects.get(), 1, "public")
        return lambda state: state.spend(("given", character.pk, "influence"), 1)

    def take_action(self, state, fighting):
        state.need(state["round",] or not fighting)
        if fighting:
            self.on_foe(state, "actions_left", -1)

    def act_foe_attacks(self, pen):
        victim, foe, fighting = self.character(), self.fighting(pk=self.foe), bool(pen.campaign.settings.round)
        roll = foe_turns.attack(pen, Band(foe.name, [foe]), foe_turns.Plan([victim], actions=1), "public")
        harm = sum(each.due for each in targets.due(roll))
        return self.rolled(
            roll, lambda state: self.take_action(state, fighting), lambda state: self.step(state, victim.pk, -harm)
        )

    def act_foe_power(self, pen):
        fighting = bool(pen.campaign.settings.round)
        foe_turns.use_power(pen, self.fighting(pk=self.foe).foepowers.get(), "", [], "public")

        def effect(state):
            self.take_action(state, fighting)
            self.on_foe(state, "scene_essence", 1)
            self.keep_limits(state)

        return effect

    def act_heal_foe(self, pen):
        rows.step(pen, self.fighting(pk=self.foe), "hit_dice_left", 3)
        return lambda state: self.on_foe(state, "hit_dice_left", 3, 4)

    def act_hero_attacks(self, pen):
        character, fighting = self.character(), bool(pen.campaign.settings.round)
        what, mark = self.random.choice([("attack", "acted"), ("fray", "frayed")])
        aim = {"weapon": character.weapons.first().pk, "target": self.foe} if what == "attack" else {}
        roll = rolls.roll_for(pen, character, Attempt(what=what, dice=Dice("19 6" if aim else ""), **aim))
        harm, seq = sum(each.due for each in targets.due(roll)), roll.event.seq

        def mark_it(state):
            if fighting:
                state.need(state["round",] and not (what == "fray" and state[mark, character.pk]))
                state[mark, character.pk] = 1

        def wound(state):
            state["leftover", seq] = max(0, harm - state["foe", "hit_dice_left"])
            self.on_foe(state, "hit_dice_left", -harm)

        return self.rolled(roll, mark_it, wound)

    act_hero_attacks_more, act_apply_more = act_hero_attacks, Game.act_apply
