"""A campaign, and people's places in it."""

import secrets
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from sheets.matching import name_key
from sheets.models.base import PAGE, Audience, ListRow, Row, line
from sheets.models.game import Game
from sheets.prepared import all_matching, one_to_one
from sheets.terms import Term

# No letters that read as a digit, or as another letter.
CODE_ALPHABET = "ACDEFHJKMNPRTUVWXY34679"
CODE_LENGTH = 6
OUT_OF_REACH = "~"  # Starts the code of a campaign that is still being imported, or is being cleared away.


def new_token() -> str:
    return secrets.token_urlsafe(18)


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _each in range(CODE_LENGTH))


class Open(Row):
    """A row that the whole table may know about."""

    class Meta:
        abstract = True

    def told_to(self, field: str) -> tuple[str, int | None]:
        return Audience.PUBLIC, None


class InReach(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().exclude(join_code__startswith=OUT_OF_REACH)


class Guide(models.TextChoices):
    """Whether the dashboard says what to do next."""

    OFF = ""
    ON = "on"
    DISMISSED = "dismissed"  # Its GM's later campaigns start with it off.


class Campaign(Open):
    campaign_path = "pk"
    editable = ("name", "joining_open", "show_invitation", "real_dice")
    in_order = ("session",)

    name = line(_("campaign name"), blank=False)
    system = models.CharField(max_length=20)
    solo = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    joining_open = models.BooleanField(_("new players may join"), default=True)
    show_invitation = models.BooleanField(_("show the invitation on the display"), default=True)
    real_dice = models.BooleanField(_("players may type the faces of real dice"), default=True)
    renamed = models.JSONField(default=dict, blank=True)
    session = models.PositiveIntegerField(default=0, help_text="The game session under way, or 0.")
    seq = models.PositiveBigIntegerField(default=0, help_text="The number of the last event.")
    origin = models.CharField(max_length=200, blank=True, help_text="The address chosen for invitations.")
    join_token = models.CharField(max_length=40, unique=True, default=new_token)
    join_code = models.CharField(max_length=12, unique=True, default=new_code)
    display_token = models.CharField(max_length=40, unique=True, default=new_token)
    created = models.DateTimeField(default=timezone.now)
    own_game = models.JSONField(default=dict, blank=True, help_text="What it changes of its base game.")
    stock = models.JSONField(default=dict, editable=False, help_text="Who can read any row of each kind.")
    guide = models.CharField(max_length=10, choices=Guide, default=Guide.OFF, blank=True)
    opened_pages = models.JSONField(
        default=list, blank=True, help_text="The ids of those lately read on the dashboard."
    )

    objects = InReach()

    class Meta:
        verbose_name = _("campaign")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def settings(self) -> Any:
        """The row of this campaign's system; each system names its relation after itself."""
        return one_to_one(self, self.system)

    @cached_property
    def conditions_in_play(self) -> list[Any]:
        conditions = all_matching(self.conditions.model, campaign=self.pk, on=True)
        for condition in conditions:
            condition.campaign = self
        return conditions

    @property
    def game(self) -> Game:
        """Before the words that the GM has typed over it, which are `renamed`."""
        base: Game = self.settings.base_game
        return base.changed(self.own_game) if self.own_game else base

    @property
    def terms(self) -> Mapping[str, Term]:
        """Its terms, with the words that the GM has typed."""
        typed = {key: {"name": word} for key, word in self.renamed.items() if word}
        return self.game.changed({"terms": typed, "forms": self.own_game.get("forms", {})}).terms

    @property
    def pieces(self) -> dict[str, bool]:
        """Whether each optional piece of its system is on."""
        base, own = self.settings.base_game, self.own_game.get("pieces", {})
        on = {key: own.get(key, key in base.on) for key in base.pieces}
        for key, piece in base.pieces.items():
            if piece.switch:
                on[key] = getattr(self.settings, piece.switch) and (on[key] or key in base.on)
        return on

    @property
    def about(self) -> dict[str, Any]:
        """Each term's one-line explanation."""
        return {key: term.about for key, term in self.game.terms.items()}

    @property
    def own_names(self) -> dict[str, Any]:
        """The terms that it does not call as its base game does."""
        terms = self.own_game.get("terms", {})
        return {**{key: term["name"] for key, term in terms.items() if "name" in term}, **self.renamed}

    @property
    def join_link(self) -> str:
        return reverse("join", args=[self.join_token])

    @property
    def display_link(self) -> str:
        return reverse("display", args=[self.display_token])

    @property
    def takes_players(self) -> bool:
        return self.joining_open and not self.archived

    def topics(self, changed: Collection[str]) -> set[str]:
        if set(changed) == {"paused"}:
            return {"pause"}
        known = {"session": "campaign", "guide": f"{PAGE}:gm", "opened_pages": "opened-pages"}
        return {known.get(name, PAGE) for name in changed} or {"campaign"}


class Settings(Open):
    """The base of each system's own campaign row."""

    games: ClassVar[Mapping[str, Game]]  # Those that the system brings. The first has the usual words.
    game_field: ClassVar[str] = ""  # The field that chooses among them, where there are several.
    game_rules: ClassVar[tuple[str, ...]] = ()  # The flags that go with a game from one campaign to another.

    class Meta:
        abstract = True

    @classmethod
    def plain_game(cls) -> Game:
        return next(iter(cls.games.values()))

    @property
    def base_key(self) -> str:
        return str(getattr(self, self.game_field)) if self.game_field else next(iter(self.games))

    @property
    def base_game(self) -> Game:
        return self.games[self.base_key]

    @property
    def fight(self) -> str:
        """How far the fight has come, in a word or two, where a system counts that."""
        return ""

    def turn_of(self, bearer: Any) -> list[tuple[Row, str]]:
        """List what `Pen.judge` needs to say if someone's turn is to come (-1), over (1) or not counted (0)."""
        return []

    def load(self) -> None:
        """Read now what its properties would ask the database for, so that a template makes no query."""

    def outcome_in(self, text: str) -> list[str]:
        """Read what a result does from its words, for an edition of a game's table that has no outcomes."""
        return []

    def read_tier(self) -> tuple[str, dict[str, int]]:
        """What tints every screen, read afresh, and the numbers behind it that no row keeps. Most systems have none."""
        return "", {}


class Seat(ListRow, Open):
    """One person's place in one campaign, on any number of devices or none."""

    file_key = "seats"
    editable = ("name", "away")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    name = line(pgettext_lazy("of a person", "name"), blank=False, limit=60)
    is_gm = models.BooleanField(default=False)
    away = models.BooleanField(_("away"), default=False)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    seen = models.DateTimeField(null=True, blank=True, help_text="When one of its screens was last heard from.")
    present_at_start = models.PositiveIntegerField(
        default=0, help_text="The latest game session's number if it began with this seat present, or 0."
    )

    class Meta(ListRow.Meta):
        verbose_name = _("seat")

    def moves_tier(self, changed: Collection[str]) -> bool:
        return True

    @property
    def link(self) -> str:
        return reverse("seat", args=[self.token])

    def topics(self, changed: Collection[str]) -> set[str]:
        if set(changed) == {"name"}:  # Characters with one name are told apart by their players', in the log too.
            return {"seat", "character", *[PAGE] * self._plays_a_namesake()}
        return {"seat"} if set(changed) <= {"name", "away", "present_at_start"} else {"seat", PAGE}

    def _plays_a_namesake(self) -> bool:
        known = self.characters.model.objects.filter(campaign=self.campaign_id, hidden=False)
        names = [(seat, name_key(name)) for seat, name in known.values_list("seat", "name")]
        bearers = Counter(name for _seat, name in names)
        return any(bearers[name] > 1 for seat, name in names if seat == self.pk)


class Holder(models.Model):
    """A user, guest or not, sits in a seat. Nobody sits in two seats of one campaign."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holdings")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="holders")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="holders")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_seat_a_campaign")]
