"""The lists on a Godbound hero's sheet."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from sheets.godbound import names
from sheets.godbound.models import limits
from sheets.godbound.models.defences import Defences, HeroDefences
from sheets.godbound.models.shared_fields import ArtifactFields, Power, WeaponFields
from sheets.godbound.words import ATTRIBUTES, DURATIONS, FACT_KINDS, SAVES
from sheets.inputs import Refusal
from sheets.matching import name_key
from sheets.models import Row, SheetRow
from sheets.models.base import Number, line, one_of, text
from sheets.models.intents import Excess, Values
from sheets.models.stash import Handed
from sheets.terms import phrase, phrase_lazy

PINNED_OR_USED = Q(pinned=True) | Q(last_use__gt=0)


class Fact(SheetRow):
    only_in = "godbound"
    editable = ("name", "kind", "text", "refused", "reason")
    gm_only = ("refused", "reason")

    kind = models.CharField(_("kind"), max_length=12, choices=FACT_KINDS, default="learned")
    text = text(_("text"))
    refused = models.BooleanField(_("refused"), default=False)
    reason = line(_("reason for refusing"))

    class Meta(SheetRow.Meta):
        verbose_name = phrase_lazy("[Fact]")
        constraints = [one_of("kind", FACT_KINDS)]


class Weapon(SheetRow, WeaponFields, Handed):
    only_in = "godbound"
    editable = carried = ("name", *WeaponFields.OWN)
    addable = ()

    last_use = Number(low=0, high=999_999_999, help_text="Highest for the one that was last rolled in the open.")

    class Meta(SheetRow.Meta):
        verbose_name = _("weapon")
        constraints = [one_of("attribute", ["", *ATTRIBUTES])]

    @property
    def is_on_play(self) -> bool:
        """Its attack stands first there already, so only a text is worth a second line."""
        return self.pinned and bool(self.text)

    def topics(self, changed: Collection[str]) -> set[str]:
        if set(changed) == {"last_use"}:
            return {f"attacks:{self.character_id}"}
        return super().topics(changed) | ({f"attacks:{self.character_id}"} if "pinned" in changed else set())


class Word(HeroDefences, SheetRow):
    only_in = "godbound"
    editable = ("name", "text", "free", *Defences.DEFENCES)

    text = text(_("text"))
    free = models.BooleanField(phrase_lazy(_("costs no [gift] points")), default=False)

    class Meta(SheetRow.Meta):
        verbose_name = phrase_lazy("[Word]")

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        if before.name == self.name:
            return []
        gifts = self.character.gifts.filter(source="word")
        return names.follow(self, before.name, gifts, "word")


class Gift(Power, HeroDefences, SheetRow, Handed):
    """A hero's power of any source. It has been stored under this name since there were only gifts."""

    only_in = "godbound"
    editable = carried = ("name", *Power.OWN)
    searched = (*SheetRow.searched, "word")
    named_by = {"word": "word", "cost": "essence"}
    at_hand = PINNED_OR_USED

    last_use = Number(low=0, high=999_999_999, help_text="Highest for the latest used, and 0 once it is off Play.")

    class Meta(SheetRow.Meta):
        verbose_name = phrase_lazy("[gift]")
        constraints = [one_of("cost", ["", *DURATIONS]), one_of("protects", ["", *SAVES, "any"])]
        indexes = [
            *SheetRow.Meta.indexes,
            models.Index(fields=["character"], condition=PINNED_OR_USED, name="gift_at_hand"),
        ]

    @property
    def is_on_play(self) -> bool:
        return self.pinned or bool(self.last_use)

    def topics(self, changed: Collection[str]) -> set[str]:
        return {f"pinned:{self.character_id}"} if set(changed) == {"last_use"} else super().topics(changed)

    def committed(self) -> list["Commitment"]:
        """The Essence in this gift. A point may bear a former name: one that was released and brought back does."""
        known = {self.name, *names.former(self)}
        return list(self.character.commitments.filter(Q(purpose="gift", name__in=known) | Q(secret_name__in=known)))

    @property
    def is_in_use(self) -> bool:
        return any(point.duration == "in_use" for point in self.committed())

    @property
    def payer(self) -> "Artifact | None":
        """The artifact whose Essence it spends. One with none of its own leaves the cost to its bearer."""
        artifacts = self.character.artifacts.exclude(essence=0) if self.source == "artifact" else ()
        return next((each for each in artifacts if name_key(each.name) == name_key(self.word)), None)

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        if before.name == self.name:
            return []
        points = names.own(self, self.siblings().filter(name=before.name), before.committed())
        return [(point, {"secret_name" if point.is_secret else "name": self.name}) for point in points]


class Artifact(SheetRow, ArtifactFields, Handed):
    only_in = "godbound"
    editable = carried = ("name", *ArtifactFields.OWN)
    limited = ("essence",)

    class Meta(SheetRow.Meta):
        verbose_name = phrase_lazy("[artifact]")

    def committed(self) -> list["Commitment"]:
        points = [point for point in self.character.commitments.all() if point.artifact]
        known = {self.name, *(names.former(self) if points else ())}
        return [point for point in points if point.artifact in known]

    @property
    def free_essence(self) -> int:
        return max(0, self.essence - len(self.committed()))

    def _own(self, pointing: list[Any]) -> list[Any]:
        namesakes = [each for each in self.siblings() if name_key(each.name) == name_key(self.name)]
        return names.own(self, namesakes, pointing)

    def _powers(self) -> list[Gift]:
        powers = self.character.gifts.filter(source="artifact")
        return self._own([each for each in powers if name_key(each.word) == name_key(self.name)])

    def belongings(self) -> list[Any]:
        """Its powers, and the Essence that it has spent for the scene or the day."""
        return [*self._powers(), *(point for point in self._own(self.committed()) if point.duration != "in_use")]

    def left_behind(self) -> list[Any]:
        """Its powers are no longer in use, whoever's Essence kept them so."""
        points = [*self._own(self.committed()), *(point for power in self._powers() for point in power.committed())]
        return list(dict.fromkeys(point for point in points if point.duration == "in_use"))

    def vet_arrival(self, character: Any) -> None:
        """Powers and Essence point at an artifact by its name."""
        if any(name_key(each.name) == name_key(self.name) for each in character.artifacts.all()):
            message = gettext("%(who)s: there is an [artifact] named “%(name)s” on that sheet. Rename it first.")
            raise Refusal(phrase(message, who=character.name, name=self.name))

    def preload(self, seat: Any) -> None:
        """Count its free Essence, and what the rest of the table takes to be free."""
        points = self.committed() if self.essence else []
        self.essence_left = max(0, self.essence - len(points))
        self.seeming_essence = max(0, self.essence - sum(not point.is_secret for point in points))

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        return limits.of_essence(cls.everything.filter(pk__in=pks).values("character"))

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        if before.name == self.name:
            return []
        return [
            *names.follow(self, before.name, self.character.gifts.filter(source="artifact"), "word"),
            *names.follow(self, before.name, self.character.commitments.all(), "artifact"),
        ]


class Language(SheetRow):
    only_in = "godbound"
    editable = ("name", "text")

    text = text(_("text"))

    class Meta(SheetRow.Meta):
        verbose_name = _("language")


class Commitment(SheetRow, Handed):
    """One committed point of Essence. Releasing it deletes the row."""

    only_in = "godbound"
    addable = searched = ()
    limited = ("deleted",)
    moments = ("scene", "day")
    named_by = {"": "essence"}
    carried = ("name", "purpose", "duration", "artifact", "follows", "secret_name")

    name = line(_("name"))
    purpose = models.CharField(max_length=10, default="other", help_text="gift, miracle, save or other.")
    duration = models.CharField(_("for how long"), max_length=10, choices=DURATIONS)
    artifact = line(phrase_lazy("[artifact]"), help_text="Whose Essence it is, if not the hero's.")
    follows = models.BooleanField(default=False, help_text="Committed together with the point before it.")
    # Apart from `name`, so that nothing shows it by oversight.
    secret_name = line(_("name"), help_text="In place of the name and the purpose, for the owner and the GM.")

    class Meta(SheetRow.Meta):
        verbose_name = phrase_lazy(_("committed [essence]"))
        constraints = [one_of("duration", DURATIONS)]

    @classmethod
    def in_history(cls, deleted: bool) -> Any:
        return _("%(row)s: released") if deleted else _("%(row)s: committed")  # "Added" would read as a gain.

    @property
    def is_secret(self) -> bool:
        return bool(self.secret_name)

    @property
    def cargo(self) -> Values:
        """An artifact's next bearer learns that a point was spent in secret, but not on what."""
        return super().cargo | ({"secret_name": self.artifact} if self.is_secret else {})

    @classmethod
    def together(cls, points: Iterable[Self]) -> list[list[Self]]:
        """The points of each use."""
        uses: list[list[Self]] = []
        for point in points:
            if not (point.follows and uses):
                uses.append([])
            uses[-1].append(point)
        return uses

    def topics(self, changed: Collection[str]) -> set[str]:
        return super().topics(changed) | ({f"in-use:{self.character_id}"} if self.duration == "in_use" else set())

    def passing(self, moment: str, data: Mapping[str, Any]) -> Values:
        return {"deleted": True} if self.duration in ("scene", moment) else {}

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        return limits.of_essence(cls.everything.filter(pk__in=pks).values("character"))
