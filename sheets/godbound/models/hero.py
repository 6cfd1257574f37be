"""A Godbound hero, and the campaign's settings."""

from collections.abc import Collection, Iterable
from copy import copy
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from rules import godbound
from sheets import inputs
from sheets.godbound.game import GAMES
from sheets.godbound.models import limits
from sheets.godbound.models.defences import Defences, HeroDefences, Woundable
from sheets.godbound.words import ARMOURS, ATTRIBUTES
from sheets.models import PAGE, Audience, Campaign, Change, Character, Row, Settings
from sheets.models.base import Number, line, one_of
from sheets.models.intents import Excess, Values
from sheets.terms import phrase_lazy

HELPLESS_ROUNDS = 5  # After a Divine Fury.
_ACTS = ("roll", "gift", "use", "foe_power", "edit")  # The kinds of event that spend a turn.


def _score(label: Any) -> Number:
    return Number(label, low=3, high=19, default=10)


def _bonus(label: Any) -> Number:
    return Number(label, low=-99, high=999)


def _without_secret_acts(rows: list[Any], changes: models.QuerySet[Change]) -> list[Any]:
    """Leave out those who have acted only in secret. What the GM ticks or narrates is no secret."""
    acts = changes.filter(field__in=("acted", "actions_spent"), event__kind__in=_ACTS)
    secret, told = set(), set()
    for act in acts.select_related("event").defer("event__search"):
        event = act.event
        if not (event.is_public or (event.kind in ("edit", "foe_power") and event.audience == Audience.BLIND)):
            secret.add((act.model, act.row))
        elif act.new and not event.undone:
            told.add((act.model, act.row))
    return [row for row in rows if (row.kind_name(), row.pk) not in secret - told]


class GodboundSettings(Settings):
    only_in = "godbound"
    editable = ("full_rules",)
    in_order = ("round",)
    games, game_rules = GAMES, ("full_rules",)

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="godbound")
    full_rules = models.BooleanField(_("full rules"), default=False)
    round = Number(_("round"), low=0, high=9999, help_text="0 outside a fight.")
    month = Number(_("month"), low=0, high=9999, help_text="How many have begun.")

    @property
    def fight(self) -> str:
        return _("Round %(number)s") % {"number": self.round} if self.round and self.campaign.pieces["combat"] else ""

    def turn_of(self, bearer: Any) -> list[tuple[Row, str]]:
        """The round, a character or a foe, and for one of the party the foes. Nothing seen tells of a secret act."""
        began = self.campaign.events.filter(kind="round", undone=False).order_by("-seq").values("seq")[:1]
        since = Change.everything.filter(event__in=self.campaign.events.filter(seq__gt=began) if self.round else ())
        rows = [bearer.stats]
        if isinstance(bearer, Character) and not bearer.hidden:
            left = since.filter(model="foe", field="deleted", idle=False).values("row")  # An undo may bring them back.
            every = self.campaign.foes.model.everything.filter(campaign=self.campaign, saved=False)
            foes = every.filter(models.Q(deleted=False) | models.Q(pk__in=left)).select_related("character__godbound")
            others = [*foes.order_by("pk")]
            others += [foe.stats for foe in others if foe.character]
            rows += _without_secret_acts(others, since)
        elif not isinstance(bearer, Character) and bearer.is_shown:
            rows = _without_secret_acts(rows, since)
        return [(self, "round"), *((row, "acted") for row in rows)]

    def judge(self, seen: list[Any]) -> int:
        """A turn that has begun is over. So is a hero's, ticked or not, once a revealed foe has begun its own."""
        begun = [row for row in seen if row.acted or getattr(row, "actions_spent", 0)]
        sheets = {row.character_id for row in begun if isinstance(row, Hero)}
        foes = (row for row in seen if row.kind_name() == "foe" and row.revealed and not (row.deleted or row.ally))
        late = any(foe in begun or foe.character_id in sheets for foe in foes)
        return 0 if not self.round else 1 if late or (seen and seen[0] in begun) else -1

    def to_begin(self, field: str, number: int) -> Values | None:
        """Begin the month of this number, which follows the one before."""
        return {field: number} if number == getattr(self, field) + 1 else None

    def topics(self, changed: Collection[str]) -> set[str]:
        return set(changed) if set(changed) in ({"round"}, {"month"}) else {PAGE}


class Hero(HeroDefences, Woundable):
    only_in = "godbound"
    health = "hp"
    editable = (
        *godbound.Attribute, "level", "xp", "hp", "hp_bonus", "armour", "shield", "ac_bonus", "attack_bonus",
        "fray_dice", "essence_bonus", "influence_bonus", "gift_points_bonus", "dominion", "dominion_spent", "acted",
        "fury_rounds", "helpless_rounds", "cult_income", "other_income", "spare_hp", *Defences.DEFENCES,
        *(f"{save}_bonus" for save in godbound.Save), *(f"{save}_hindered" for save in godbound.Save),
    )  # fmt: skip
    logged = ("hp", "spare_hp")
    bonus_to = {"essence_bonus": "essence"}
    counters = ("level", "xp", "dominion", "dominion_spent")
    may_exceed = ("hp",)
    limited = ("level", "essence_bonus", "influence_bonus", "fury_rounds")

    character = models.OneToOneField(Character, models.CASCADE, related_name="godbound")
    strength = _score(phrase_lazy(_("[Strength] score")))
    dexterity = _score(phrase_lazy(_("[Dexterity] score")))
    constitution = _score(phrase_lazy(_("[Constitution] score")))
    wisdom = _score(phrase_lazy(_("[Wisdom] score")))
    intelligence = _score(phrase_lazy(_("[Intelligence] score")))
    charisma = _score(phrase_lazy(_("[Charisma] score")))
    level = Number(phrase_lazy("[level]"), low=1, high=godbound.MAX_LEVEL)
    xp = Number(phrase_lazy("[Xp]"), low=0, high=99_999)
    hp = Number(phrase_lazy("[hp]"), low=0, high=9999)
    hp_bonus = _bonus(phrase_lazy(_("extra [hp]")))
    armour = models.CharField(_("armour"), max_length=10, choices=ARMOURS, default="none")
    shield = models.BooleanField(_("shield"), default=False)
    ac_bonus = _bonus(_("AC bonus"))
    attack_bonus = _bonus(_("attack bonus"))
    fray_dice = line(phrase_lazy("[Fray]"), blank=False, default="1d8", validators=[inputs.validate_damage_dice])
    hardiness_bonus = _bonus(phrase_lazy(_("[Hardiness] bonus")))
    evasion_bonus = _bonus(phrase_lazy(_("[Evasion] bonus")))
    spirit_bonus = _bonus(phrase_lazy(_("[Spirit] bonus")))
    hardiness_hindered = models.BooleanField(phrase_lazy(_("armour hinders [hardiness]")), default=False)
    evasion_hindered = models.BooleanField(phrase_lazy(_("armour hinders [evasion]")), default=False)
    spirit_hindered = models.BooleanField(phrase_lazy(_("armour hinders [spirit]")), default=False)
    essence_bonus = _bonus(phrase_lazy(_("extra [essence]")))
    influence_bonus = _bonus(phrase_lazy(_("extra [influence]")))
    gift_points_bonus = _bonus(phrase_lazy(_("extra [gift] points")))
    dominion = Number(phrase_lazy("[Dominion]"), low=-99_999, high=99_999, help_text="Not yet spent.")
    dominion_spent = Number(phrase_lazy(_("[Dominion] spent")), low=0, high=99_999)
    acted = models.BooleanField(_("has acted"), default=False)
    frayed = models.BooleanField(phrase_lazy(_("[Fray] used")), default=False)
    fury_level = Number(phrase_lazy(_("[level] of the last [fury]")), low=0, high=godbound.MAX_LEVEL)
    fury_rounds = Number(phrase_lazy(_("rounds of [fury] left")), low=0, high=99)
    helpless_rounds = Number(_("helpless rounds left"), low=0, high=99)
    cult_income = Number(phrase_lazy(_("[Dominion] a month from the [cult]")), low=0, high=999)
    other_income = Number(phrase_lazy(_("[Dominion] a month from other sources")), low=-999, high=999)

    _was_standing = False  # When it was read.

    class Meta:
        constraints = [one_of("armour", ARMOURS)]

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        hero = super().from_db(*args, **kwargs)
        hero._was_standing = bool(vars(hero).get("hp"))
        return hero

    @property
    def max_hp(self) -> int:
        return max(1, godbound.max_hp(self.level, self.constitution) + self.hp_bonus)

    @property
    def max_essence(self) -> int:
        return max(0, godbound.max_essence(self.level) + self.essence_bonus) + self.fury_essence

    @property
    def fury_essence(self) -> int:
        return self.level if self.fury_rounds else 0

    @property
    def fury_is_new(self) -> bool:
        """Whether its first whole round is yet to come."""
        return self.fury_rounds == self.fury_level + 1 > 1

    @property
    def whole_fury_rounds(self) -> int:
        return self.fury_rounds - self.fury_is_new

    @property
    def may_rage(self) -> bool:
        return self.hp == 0 and self.fury_level != self.level

    @property
    def income(self) -> int:
        return self.cult_income + self.other_income

    @property
    def lent_influence(self) -> int:
        """What it has in other heroes' projects. Deleting one of those sets it free."""
        lent = self.character.contributions.filter(project__deleted=False, project__character__deleted=False)
        return sum(lent.values_list("influence", flat=True))

    @property
    def max_influence(self) -> int:
        return godbound.max_influence(self.level) + self.influence_bonus

    @property
    def free_influence(self) -> int:
        return self.max_influence - sum(each.influence for each in self.character.projects.all()) - self.lent_influence

    def to_rage(self, field: str, turn: int = 0) -> Values | None:
        """Begin a Divine Fury of a turn a level. This round is extra if the hero has acted, or their `turn` is over."""
        acted = self.acted or turn > 0
        fury = {"hp": godbound.fury_hp(self.max_hp), "fury_level": self.level, "fury_rounds": self.level + acted}
        return fury | {"acted": acted} if self.may_rage else None

    def to_calm(self, field: str, turn: int = 0) -> Values | None:
        """End the Fury early. Five turns are missed, so this round is extra in the same way."""
        helpless = HELPLESS_ROUNDS + (self.acted or turn > 0)
        return {"fury_rounds": 0, "helpless_rounds": helpless} if self.fury_rounds else {}

    def to_count_down(self, field: str, rounds: int) -> Values | None:
        """Let rounds of the Fury pass, and then the helpless ones."""
        left = self.fury_rounds - rounds
        helpless = HELPLESS_ROUNDS + left if self.fury_rounds and left <= 0 else self.helpless_rounds - rounds
        return {"fury_rounds": max(0, left), "helpless_rounds": max(0, helpless)}

    def to_join_fight(self, field: str) -> Values | None:
        """Make round 1 the first of a Fury that began before the fight."""
        return {"fury_rounds": self.whole_fury_rounds, "helpless_rounds": 0}

    def to_fray(self, field: str) -> Values | None:
        return None if self.frayed else {"frayed": True}

    def to_level_up(self, field: str, level: int) -> Values | None:
        """Gain the new level's hit points, unless the hero is down."""
        if level != self.level + 1:
            return None
        grown = copy(self)
        grown.level = level
        return {"level": level, "hp": self.hp and min(9999, self.hp + grown.max_hp - self.max_hp)}

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        characters = cls._default_manager.filter(pk__in=pks).values("character")
        return [*limits.of_essence(characters), *limits.of_influence(characters)]

    def bounds(self, field: str) -> tuple[int, int]:
        if field in ATTRIBUTES:
            return 3, godbound.max_score(self.character.campaign.settings.full_rules)
        return (0, self.max_hp) if field == "hp" else super().bounds(field)

    def topics(self, changed: Collection[str]) -> set[str]:
        """A power's damage follows the level and the scores. Falling or rising changes who has a turn."""
        scales = {"level", *ATTRIBUTES}.intersection(changed)
        turns = {"fallen"} if "hp" in changed and not (self.hp and self._was_standing) else set()
        return super().topics(changed) | turns | ({f"gifts:{self.character_id}"} if scales else set())

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        # Wounds stay as they were when the maximum moves, and a change of score never fells a hero.
        gained = self.max_hp - before.max_hp
        return [(self, {"hp": max(1, self.hp + gained)})] if gained and self.hp else []
