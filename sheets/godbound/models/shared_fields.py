"""Fields that a line on a sheet shares with an entry in the library."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules import godbound
from sheets import inputs
from sheets.godbound.models.defences import Defences
from sheets.godbound.words import ATTRIBUTES, COSTS, DURATIONS, FREE, SAVES
from sheets.models.base import Number, line, text
from sheets.terms import phrase_lazy


def _bonus(label: object) -> Number:
    return Number(label, low=-99, high=999)


class Harmful(models.Model):
    """What an attack's damage is, for defences to answer."""

    HARM = ("damage_kind", "magic")

    damage_kind = line(_("kind of damage"), validators=[inputs.validate_one_kind])
    magic = models.BooleanField(_("magic"), default=False)

    class Meta:
        abstract = True


class WeaponFields(Harmful):
    OWN = ("dice", "attribute", "hit_bonus", "damage_bonus", "straight", "always_hits", "text", *Harmful.HARM)

    dice = line(_("damage dice"), blank=False, default="1d6", validators=[inputs.validate_damage_dice])
    attribute = models.CharField(_("attribute"), max_length=12, choices=ATTRIBUTES, blank=True, default="strength")
    hit_bonus = _bonus(_("attack bonus"))
    damage_bonus = _bonus(_("damage bonus"))
    straight = models.BooleanField(_("straight damage"), default=False)
    always_hits = models.BooleanField(_("needs no attack roll"), default=False)
    text = text(_("text"))

    class Meta:
        abstract = True


class ArtifactFields(models.Model):
    OWN = ("essence", "text")

    essence = Number(phrase_lazy(_("its own [essence]")), low=0, high=99)
    text = text(_("text"))

    class Meta:
        abstract = True


class Power(Harmful, Defences):
    """A gift, a spell or technique of an art, or a power of an artifact. `word` names whichever it comes from."""

    OWN = (
        "word", "greater", "free", "cost", "timing", "protects", "text", "source", "points", "or_free", "or_in_use",
        "or_scene", "or_day", "roll", "dice", "dice_times", "attribute", "straight", "several", "resisted_by", "halves",
        "price", *Harmful.HARM, *Defences.DEFENCES,
    )  # fmt: skip
    SOURCES = {"word": phrase_lazy("[Word]"), "art": _("art"), "artifact": phrase_lazy("[artifact]")}
    ROLLS = {"attack": _("an attack"), "damage": _("damage, with no attack roll")}
    DICE_TIMES = {
        "level": phrase_lazy(_("for each [level]")),
        "half_level": phrase_lazy(_("for each two [levels], rounded up")),
    }
    TIMINGS = {
        "constant": _("constant"),
        "instant": _("instant"),
        "on_turn": _("on your turn"),
        "action": pgettext_lazy("a gift's timing", "action"),
        "smite": _("smite"),
    }
    PROTECTIONS = {**SAVES, "any": _("any save")}

    word = line(phrase_lazy("[Word]"), help_text="By name, as it may be a Word that the hero has not bound.")
    greater = models.BooleanField(phrase_lazy(_("greater")), default=False)
    free = models.BooleanField(phrase_lazy(_("costs no [gift] points")), default=False)
    cost = models.CharField(
        phrase_lazy(_("commits [essence]")), max_length=10, choices=DURATIONS, blank=True, default="scene"
    )
    timing = models.CharField(_("timing"), max_length=10, choices=TIMINGS, blank=True)
    protects = models.CharField(_("stands in for a save"), max_length=10, choices=PROTECTIONS, blank=True)
    text = text(_("text"))
    source = models.CharField(_("comes from"), max_length=10, choices=SOURCES, default="word")
    points = Number(_("points that it commits"), low=1, high=20)
    # Other costs than `cost` that may be chosen on use.
    or_free = models.BooleanField(_("or for nothing"), default=False)
    or_in_use = models.BooleanField(_("or while in use"), default=False)
    or_scene = models.BooleanField(_("or for the scene"), default=False)
    or_day = models.BooleanField(_("or for the day"), default=False)
    roll = models.CharField(_("rolls"), max_length=10, choices=ROLLS, blank=True)
    dice = line(_("damage dice"), blank=False, default="1d6", validators=[inputs.validate_damage_dice])
    dice_times = models.CharField(_("those dice"), max_length=10, choices=DICE_TIMES, blank=True)
    attribute = models.CharField(_("attribute"), max_length=12, choices=ATTRIBUTES, blank=True)
    straight = models.BooleanField(_("straight damage"), default=False)
    several = models.BooleanField(_("several targets"), default=False)
    resisted_by = models.CharField(_("targets save with"), max_length=10, choices=SAVES, blank=True)
    halves = models.BooleanField(_("a save only halves it"), default=False)
    price = Number(phrase_lazy(_("its own cost in [gift] points")), low=0, high=99, help_text="0 for the usual cost.")
    magic = models.BooleanField(_("magic"), default=True)

    class Meta:
        abstract = True

    @property
    def is_constant(self) -> bool:
        return self.timing == "constant"

    @property
    def costs(self) -> list[str]:
        """The durations to choose from, the usual one first."""
        if self.is_constant:
            return [FREE]
        others = (cost for cost in COSTS if getattr(self, f"or_{cost}"))
        return list(dict.fromkeys([self.cost or FREE, *others]))

    def times(self, level: int) -> int:
        """How many times its dice are rolled."""
        return {"level": level, "half_level": godbound.half_level(level)}.get(self.dice_times, 1)
