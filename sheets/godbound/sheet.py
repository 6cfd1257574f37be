"""A hero's derived numbers, each with what it takes to show its arithmetic."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rules import godbound
from sheets.characters.sheet import Group, Odds, Sheet, hindrance
from sheets.games.pieces import switched_off
from sheets.godbound.defences import Guard
from sheets.godbound.models import Artifact, Commitment, Fact, Gift, Hero, Language, Project, Weapon, Word
from sheets.godbound.words import ATTRIBUTES, DURATIONS, MEANINGS, WEAPONS
from sheets.matching import name_key
from sheets.numbers import percent, signed
from sheets.prepared import prepared
from sheets.terms import phrase

DIFFICULTIES = {"hard": -4, "extreme": -8}
FEW_ATTACKS = 3  # More than this are folded, but for the pinned and the last used.
LAST_USED = 2


@cache
def _odds(target: int, bonus: int) -> str:
    return percent(godbound.chance(target, bonus))


@prepared
def _defending_gifts(character: int) -> QuerySet[Gift]:
    return Gift.objects.filter(character=character).exclude(Gift.NONE)


def _difficulty(roll: str, chosen: frozenset[str]) -> int:
    """A condition makes a roll very hard. The penalties are alternatives, so the worst one stands."""
    return min(DIFFICULTIES.get(option, 0) for option in {"hard" * (hindrance(roll) in chosen), *chosen})


@dataclass(frozen=True)
class Attribute:
    key: str
    score: int
    name: Any
    use: Any
    preset: frozenset[str] = frozenset()

    @property
    def modifier(self) -> int:
        return godbound.modifier(self.score)

    @property
    def meaning(self) -> Any:
        return MEANINGS[self.modifier]

    @property
    def target(self) -> int:
        return godbound.check_target(self.score)

    @property
    def odds(self) -> Odds:
        def label(chosen: frozenset[str]) -> str:
            return _odds(self.target, godbound.check_bonus("fact" in chosen, _difficulty(self.key, chosen)))

        return Odds(("fact", *DIFFICULTIES, *self.preset), label, self.preset)


@dataclass(frozen=True)
class Save:
    key: str
    best: Attribute
    base: int  # Before the modifier and the bonus.
    bonus: int
    target: int
    penalty: int
    name: Any
    use: Any
    preset: frozenset[str]

    @property
    def needed(self) -> int:
        """What the die must show, with armour's penalty."""
        return self.target - self.penalty

    @property
    def chief_uses(self) -> str:
        """As much of that list as its button has room for."""
        return ", ".join(str(self.use).split(", ")[:2])

    @property
    def odds(self) -> Odds:
        return Odds(
            tuple(self.preset),
            lambda chosen: _odds(self.target, self.penalty + _difficulty(self.key, chosen)),
            self.preset,
        )


@dataclass(frozen=True)
class Attack:
    weapon: Weapon
    modifier: int
    extra: int
    bonus: int

    @property
    def damage_modifier(self) -> int:
        return self.modifier + self.weapon.damage_bonus

    @property
    def name(self) -> str:
        return _("Attack") + ": " + self.weapon.name

    @property
    def damage_name(self) -> str:
        return _("Damage") + ": " + self.weapon.name

    @property
    def damage(self) -> str:
        return self.weapon.dice + (signed(self.damage_modifier) if self.damage_modifier else "")

    @property
    def odds(self) -> str:
        """By the target's AC, as a foe's own is never sent to players."""
        chances = (f"{ac}:\N{NO-BREAK SPACE}{_odds(godbound.attack_target(ac), self.bonus)}" for ac in (9, 7, 5, 3))
        return _("AC") + " " + " · ".join(chances)


class HeroSheet(Sheet):
    stats: Hero
    durations = DURATIONS
    weapon_patterns = WEAPONS

    def load(self, *names: str) -> None:
        super().load(*names)
        if "projects" in names:
            self.free_influence  # noqa: B018

    @cached_property
    def weapons(self) -> list[Weapon]:
        return self.rows("weapons")

    @cached_property
    def facts(self) -> list[Fact]:
        return self.rows("facts")

    @cached_property
    def bound_words(self) -> list[Word]:
        return self.rows("words")

    @cached_property
    def gifts(self) -> list[Gift]:
        return self.rows("gifts")

    @cached_property
    def powers(self) -> list[Group]:
        """Words and artifacts keep the order of their own lists. Powers that name nothing end their kind."""
        captions = {**Gift.SOURCES, "word": self.words["word"]}
        heads = [*(("word", row) for row in self.bound_words), *(("artifact", row) for row in self.artifacts)]
        groups: dict[tuple[str, str], Group] = {}
        for source, row in heads:
            groups.setdefault((source, name_key(row.name)), Group(source, row.name, captions[source], row))
        for gift in self.gifts:
            key = (gift.source, name_key(gift.word))
            if key not in groups:
                caption = "" if key == ("word", "") else captions[gift.source]
                groups[key] = Group(gift.source, gift.word, caption)
            groups[key].rows.append(gift)
            groups[key].tags.add(gift.timing)
        used = (group for group in groups.values() if group.rows)
        return sorted(used, key=lambda group: (list(captions).index(group.source), not group.name))

    def groups(self, kind: str) -> list[Group]:
        return self.powers if kind == "gift" else super().groups(kind)

    @property
    def folded_parts(self) -> dict[str, str]:
        fields = ("shield", "reduction", "immune_to", "resists", "weak_to")
        labels = (str(each.verbose_name) for each in Hero._meta.fields if each.name in fields)
        title = phrase(_("Armour, [spare_hp] and defences"))
        return {"armour": " ".join([title, *labels])} if self.pieces["combat"] else {}

    @property
    def timings(self) -> dict[str, Any]:
        """Those that this hero's powers have."""
        used = {gift.timing for gift in self.gifts}
        return {key: name for key, name in Gift.TIMINGS.items() if key in used}

    @property
    def usable_facts(self) -> list[Fact]:
        return [fact for fact in self.facts if not fact.refused]

    @property
    def is_seasoned(self) -> bool:
        return self.stats.level > 1 or self.stats.xp > 0

    @property
    def folds_facts(self) -> bool:
        """Whether their chips would take more than two rows of a phone."""
        return len(self.usable_facts) > 3 or any(len(fact.name) > 36 for fact in self.usable_facts)

    @cached_property
    def artifacts(self) -> list[Artifact]:
        return self.rows("artifacts")

    def payer(self, power: Gift) -> Artifact | None:
        """Find the artifact whose Essence a power spends, as `Gift.payer` does, among the rows already read."""
        artifacts = self.artifacts if power.source == "artifact" else ()
        return next((each for each in artifacts if each.essence and name_key(each.name) == name_key(power.word)), None)

    @cached_property
    def languages(self) -> list[Language]:
        return self.rows("languages")

    @cached_property
    def commitments(self) -> list[Commitment]:
        return self.rows("commitments")

    @cached_property
    def projects(self) -> list[Project]:
        return self.rows("projects")

    @property
    def is_helpless(self) -> bool:
        """After a Divine Fury. Only a fight counts those rounds."""
        return bool(self.stats.helpless_rounds and self.settings.fight)

    @property
    def summary(self) -> str:
        level = f"{self.words['level']} {self.stats.level}"
        return level if self.pieces["levels"] else str(self.words["character"])

    @property
    def is_down(self) -> bool:
        return self.pieces["combat"] and self.stats.hp == 0

    @cached_property
    def _about(self) -> dict[str, Any]:
        return self.character.campaign.about

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        return {
            key: Attribute(
                key, getattr(self.stats, key), self.words[key], self._about[key], self.preset & {hindrance(key)}
            )
            for key in ATTRIBUTES
        }

    @cached_property
    def saves(self) -> dict[str, Save]:
        level = self.stats.level if self.settings.full_rules else 1
        saves = {}
        for key, names in godbound.SAVE_ATTRIBUTES.items():
            first, second = (self.attributes[name] for name in names)
            bonus = getattr(self.stats, f"{key}_bonus")
            hindered = self.hindrances and getattr(self.stats, f"{key}_hindered")
            target = godbound.save_target(first.score, second.score, level) - bonus
            best = max(first, second, key=lambda attribute: attribute.modifier)
            penalty, preset = godbound.ARMOUR_PENALTY * bool(hindered), self.preset & {hindrance(key)}
            name, use = self.words[key], self._about[key]
            saves[str(key)] = Save(str(key), best, 16 - level, bonus, target, penalty, name, use, preset)
        return saves

    @property
    def hindrances(self) -> int:
        """How many saves the player should mark as hindered by armour."""
        return godbound.hindered_saves(self.stats.armour) if self.settings.full_rules and self.pieces["combat"] else 0

    @property
    def ac(self) -> int:
        hero = self.stats
        return godbound.armour_class(hero.armour, hero.dexterity, hero.shield, hero.ac_bonus)

    @cached_property
    def defences(self) -> Guard:
        """Its own, and those of its Words and powers. A hundred powers are not read for the few that defend."""
        if "gifts" in self._lists or not self.character.pk or switched_off(self.character.campaign, "gift"):
            return Guard.of([self.stats, *self.bound_words, *self.gifts])
        return Guard.of([self.stats, *self.bound_words, *_defending_gifts(character=self.character.pk)])

    @property
    def base_ac(self) -> int:
        return godbound.BASE_AC[godbound.Armour(self.stats.armour)]

    @property
    def hp_a_level(self) -> int:
        return godbound.max_hp(2, self.stats.constitution) - godbound.max_hp(1, self.stats.constitution)

    def attack(self, weapon: Weapon) -> Attack:
        modifier = self.attributes[weapon.attribute].modifier if weapon.attribute else 0
        extra = self.stats.attack_bonus + weapon.hit_bonus
        return Attack(weapon, modifier, extra, self.stats.level + modifier + extra)

    @cached_property
    def attacks(self) -> list[Attack]:
        return [self.attack(weapon) for weapon in self.weapons]

    @cached_property
    def first_attacks(self) -> list[Attack]:
        """The pinned, then the last used. Each keep the list's order, so that a tap moves no button."""
        pinned = [each for each in self.attacks if each.weapon.pinned]
        rest = [each for each in self.attacks if not each.weapon.pinned]
        if len(self.attacks) > FEW_ATTACKS:
            latest = sorted(rest, key=lambda each: -each.weapon.last_use)[:LAST_USED]
            rest = [each for each in rest if each in latest and (each.weapon.last_use or not pinned)]
        return pinned + rest

    @cached_property
    def other_attacks(self) -> list[Attack]:
        return [each for each in self.attacks if each not in self.first_attacks]

    @property
    def max_essence(self) -> int:
        return self.stats.max_essence

    @property
    def free_essence(self) -> int:
        return max(0, self.max_essence - sum(not point.artifact for point in self.commitments))

    @property
    def max_influence(self) -> int:
        return self.stats.max_influence

    @cached_property
    def free_influence(self) -> int:
        return self.max_influence - sum(project.influence for project in self.projects) - self.stats.lent_influence

    @property
    def gift_points(self) -> int:
        return godbound.gift_points(self.stats.level) + self.stats.gift_points_bonus

    @property
    def gift_points_spent(self) -> int:
        bound = {"", *(name_key(word.name) for word in self.bound_words)}
        gifts = (gift for gift in self.gifts if gift.source == "word" and not gift.free)
        costs = (gift.price or godbound.gift_cost(gift.greater, name_key(gift.word) in bound) for gift in gifts)
        free = sum(word.free for word in self.bound_words)  # They count among the first three.
        return sum(costs) + godbound.words_cost(len(self.bound_words)) - godbound.words_cost(free)

    @property
    def next_level(self) -> int | None:
        return self.stats.level + 1 if self.stats.level < godbound.MAX_LEVEL else None

    @property
    def next_gift_points(self) -> int:
        """Those that are unspent once the next level is reached."""
        earned = godbound.gift_points(self.next_level or self.stats.level)
        return earned + int(self.stats.gift_points_bonus) - self.gift_points_spent

    @property
    def next_level_needs(self) -> tuple[int, int] | None:
        return godbound.level_needs(self.stats.level + 1)

    @property
    def has_earned_a_level(self) -> bool:
        needs = self.next_level_needs
        return needs is not None and self.stats.xp >= needs[0] and self.stats.dominion_spent >= needs[1]
