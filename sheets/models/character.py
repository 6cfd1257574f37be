"""What a character has in every system."""

from collections.abc import Collection, Iterable
from typing import Any, ClassVar

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from sheets import asides
from sheets.matching import name_key
from sheets.models.base import PAGE, Audience, Number, line, text
from sheets.models.campaign import Campaign, Open, Seat
from sheets.models.intents import Excess
from sheets.models.searched import Searched
from sheets.models.stash import Handed, StashedThing
from sheets.prepared import one_to_one
from sheets.terms import phrase_lazy

IN_PLAY = (Q(seat__deleted=False) | Q(seat=None, companion=True)) & Q(retired=False)
_NAMING = ("names", "against", "moves", "over", "reckonings")  # The keys of an event's data that may name characters.


class Portrait(models.Model):
    """Never changed once made, so that browsers keep it and an undo can bring it back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="portraits")
    image = models.BinaryField(help_text="WebP.")


class Character(Searched):
    searched = ("name", "description", "notes", "gm_notes")
    editable = ("name", "description", "notes", "gm_notes", "retired", "group")
    in_order = ("seat_id", "companion", "hidden")
    gm_only = (*in_order, "gm_notes", "group")
    private = ("notes", "gm_notes")  # Read only by the owner and the GM.
    limited = ("deleted", "hidden")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    seat = models.ForeignKey(
        Seat, models.CASCADE, null=True, blank=True, related_name="characters", verbose_name=_("seat")
    )
    name = line(pgettext_lazy("of a person", "name"), blank=False)
    group = line(_("group"))
    description = text(_("description"))
    notes = text(_("notes"))
    portrait = models.ForeignKey(Portrait, models.SET_NULL, null=True, blank=True, verbose_name=_("portrait"))
    retired = models.BooleanField(_("retired"), default=False)
    companion = models.BooleanField(
        _("companion"), default=False, help_text="Beside its seat's own character or, with no seat, the whole party's."
    )
    hidden = models.BooleanField(phrase_lazy(_("for the [gm] alone")), default=False, help_text="Then it is nobody's.")
    gm_notes = text(phrase_lazy(_("the [gm]'s notes")))

    class Meta(Searched.Meta):
        verbose_name = phrase_lazy("[character]")
        indexes = [models.Index(fields=["campaign", "deleted", "hidden"], name="character_known")]

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.pk])

    @classmethod
    def seen_from(cls, campaign: Campaign, seat: Seat | None) -> models.QuerySet[Any]:
        """The characters that this seat, or the display, may know of."""
        characters = campaign.characters.all()
        return characters if seat and seat.is_gm else characters.filter(hidden=False)

    @classmethod
    def in_play(cls, campaign: Campaign) -> models.QuerySet[Any]:
        """The characters that someone plays: a seat's, or the whole party's."""
        return campaign.characters.filter(IN_PLAY)

    @classmethod
    def own(cls, seat: Seat | None) -> "Character | None":
        """Give the one that "My sheet" opens for this seat."""
        return cls.foremost(list(cls.objects.filter(seat=seat, retired=False, companion=False))) if seat else None

    @staticmethod
    def foremost(characters: list["Character"]) -> "Character | None":
        """Pick the last of one player's characters that lives, or else the last."""
        living = [each for each in characters if len(characters) == 1 or not each.stats.dead]
        return next(reversed(living or characters), None)

    @property
    def sheet_of(self) -> "Character":
        return self

    @property
    def stats(self) -> Any:
        """The row of this character's system."""
        return one_to_one(self, self.campaign.system)

    @property
    def pitch(self) -> str:
        """The first paragraph of its description."""
        return asides.without_asides(self.description).strip().partition("\n")[0].strip()

    @property
    def is_ready_made(self) -> bool:
        """Any player may take it."""
        return self.seat_id is None and not (self.companion or self.retired or self.hidden)

    @property
    def is_shared(self) -> bool:
        return self.seat_id is None and self.companion

    @property
    def player_ids(self) -> list[int]:
        """The seats that play it."""
        if self.is_shared:
            return list(Seat.objects.filter(campaign=self.campaign_id, is_gm=False).values_list("pk", flat=True))
        return [self.seat_id] if self.seat_id else []

    def told_to(self, field: str) -> tuple[str, int | None]:
        if field == "gm_notes":
            return Audience.BLIND, None
        secret = field in self.private and not self.is_shared
        return (Audience.SECRET, self.seat_id) if secret else (Audience.PUBLIC, None)

    def moves_tier(self, changed: Collection[str]) -> bool:
        """A seat counts from its first character."""
        return "seat_id" in changed or ("deleted" in changed and self.seat_id is not None)

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        """Measure the limits of their system, as what a deleted character holds does not count."""
        stats: Any = type(cls.everything.get(pk=pks[0]).stats)
        rows = stats.objects.filter(character__in=pks)
        found: Iterable[Excess] = stats.excesses(list(rows.values_list("pk", flat=True)))
        return found

    def retract(self, changed: Collection[str]) -> set[str]:
        """Withhold its names from the entries about several characters, or give them back.

        The entries about it alone need no mark: `Viewer` leaves them out while it is hidden.
        """
        if "hidden" not in changed:
            return set()
        renames = self.changes.filter(model=self.kind_name(), field="name")
        names = {self.name, *map(str, renames.values_list("old", flat=True))}
        about_several = models.Q(character=None) | models.Q(kind__in=("undo", "remove", "restore"))
        naming = self.campaign.events.filter(about_several, logged=True, data__has_any_keys=_NAMING)
        for event in naming.exclude(kind="session_start").only("campaign", "data"):  # That one names seats.
            if mentioned := _mentioned(names, event.data):
                others = set(event.data.pop("withheld", ())) - names
                if withheld := others | mentioned if self.hidden else others:
                    event.data["withheld"] = sorted(withheld)
                event.save(update_fields=["data"])
        return set()

    def topics(self, changed: Collection[str]) -> set[str]:
        if set(changed) == {"gm_notes"}:
            return {f"notes:{self.pk}:gm"}
        if set(changed) == {"notes"}:
            return {f"notes:{self.pk}"}
        if set(changed) == {"description"}:
            return {f"description:{self.pk}"}
        unseen = self.hidden and "hidden" not in changed
        if set(changed) <= {"name", "portrait_id"} and not ("name" in changed and self._meets_a_namesake()):
            return {f"character:{self.pk}"} if unseen else {"character", f"character:{self.pk}"}
        return {f"{PAGE}:gm" if unseen else PAGE}

    def _meets_a_namesake(self) -> bool:
        """Say whether another has its stored name or its new one. A rename then changes labels all through the log."""
        alike = Character.objects.filter(campaign=self.campaign_id, hidden=self.hidden)
        names = {pk: name_key(name) for pk, name in alike.values_list("pk", "name")}
        return not {names.pop(self.pk, None), name_key(self.name)}.isdisjoint(names.values())


def _mentioned(names: set[str], data: dict[str, Any]) -> set[str]:
    """Find those of the names that an event's data gives to a character."""
    struck = [*data.get("moves", ()), *data.get("reckonings", ())]
    given = {*data.get("names", ()), data.get("against"), *(each["who"] for each in struck)}
    effects = data.get("over", ())
    return {name for name in names if name in given or any(each.endswith(f"({name})") for each in effects)}


class OnSheet(Open):
    campaign_path = "character__campaign"
    loaded_with = ("character",)

    character: Any
    character_id: int
    role_place: Any = None  # Of a system's own row: which of its roles the character has, if it has roles.
    dead: Any = False  # Likewise, where a system keeps that. Nothing refills the dead.
    ship: Any = False  # Likewise. One that comes in a pack is the whole party's.

    class Meta:
        abstract = True

    @property
    def sheet_of(self) -> Character:
        character: Character = self.character
        return character

    def topics(self, changed: Collection[str]) -> set[str]:
        """The row with the counters also says when more than those has changed."""
        names = [self.kind_name(), *(["stats"] if self.logged and not set(changed) <= set(self.logged) else [])]
        return {*names, *(f"{name}:{self.character_id}" for name in names)}


class SheetRow(OnSheet, Searched):
    """A named line in one of a sheet's lists."""

    addable: ClassVar[tuple[str, ...]] = ("name",)
    in_order: ClassVar[tuple[str, ...]] = ("place",)
    searched: ClassVar[tuple[str, ...]] = ("name", "text")  # Anyone who knows of the character reads these.
    at_hand: ClassVar[Q] = Q(pinned=True)  # Those that may be on Play.

    character = models.ForeignKey(Character, models.CASCADE, related_name="%(class)ss")
    name = line(_("name"), blank=False)
    pinned = models.BooleanField(_("pinned"), default=False)
    place = Number(_("place in the list"), low=-999_999, high=999_999, help_text="Lines at one place go by age.")

    class Meta(Searched.Meta):
        abstract = True
        ordering = ["place", "id"]
        indexes = [
            models.Index(fields=["character", "sort_name", "deleted"], name="%(class)s_names"),
            models.Index(fields=["character"], condition=Q(pinned=True), name="%(class)s_pinned"),
        ]

    @property
    def is_on_play(self) -> bool:
        """Whether its line is copied among the pinned ones."""
        return self.pinned

    @classmethod
    def template(cls, plural: bool = False) -> str:
        """Of one line, or of the whole list. A system's own lie in its folder."""
        return "/".join(filter(None, ["sheets", cls.only_in, "lists", f"_{cls.kind_name()}{'s' * plural}.html"]))

    def topics(self, changed: Collection[str]) -> set[str]:
        """An edit redraws one line, not a list of 120."""
        kind = self.kind_name()
        whole = {"deleted", "place"}.intersection(changed)
        own = {f"{kind}s:{self.character_id}" if whole else f"row:{self.character_id}:{kind}:{self.pk}"}
        if self.pinned or self.is_on_play or "pinned" in changed:
            own.add(f"pinned:{self.character_id}")
        return own if set(changed) <= {"text", "pinned"} else own | super().topics(changed)


class Item(SheetRow, Handed):
    carried = ("name", "quantity", "text")
    editable = ("name", "quantity", "text")
    counters = ("quantity",)

    quantity = Number(_("quantity"), low=0, high=999_999_999, default=1)
    text = text(_("text"))

    class Meta(SheetRow.Meta):
        verbose_name = _("item")


class StashedItem(StashedThing):
    file_key = "stashed_items"
    taken_as = Item

    quantity = Number(_("quantity"), low=0, high=999_999_999, default=1)
    text = text(_("text"))

    class Meta(StashedThing.Meta):
        verbose_name = _("item")


class Draft(models.Model):
    """A character in the making, kept so that reloading loses nothing and rerolls nothing."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="draft")
    answers = models.JSONField(default=dict)
    rolled = models.JSONField(default=list, blank=True)
