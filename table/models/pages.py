"""The pages of a campaign's world, and the seats that each is shared with."""

from collections.abc import Collection, Iterable
from typing import Any, Self

from django import forms
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from sheets import asides
from sheets.inputs import MAX_PAGE
from sheets.matching import Query
from sheets.models import PAGE, Audience, Campaign, Change, Event, ListRow, Portrait, Record, Row, Seat
from sheets.models.base import line, text
from sheets.models.intents import Excess
from sheets.models.record import MENTIONS
from sheets.models.traces import Traces, give_back, rolled_in, withdraw
from sheets.terms import phrase_lazy


def _hide_announcements(model: type[Row], pks: Iterable[Any], field: str) -> set[str]:
    """Hide the entries that handed these rows out. It is for good: a title may be the very thing not to be seen."""
    sharing = Change.objects.filter(model=model.kind_name(), row__in=pks, field=field).values("event")
    events = Event.objects.filter(pk__in=sharing, kind="handout").exclude(audience=Audience.BLIND)
    topics = set()
    for event in events.only("seq", "reader"):
        topics |= {event.topic, f"{PAGE}:{event.reader_id}" if event.reader_id else PAGE}
    if topics:
        events.update(audience=Audience.BLIND)
    return topics


def _linked(text: str) -> list[set[str]]:
    """Give the names that a text links to, for its writers and for its readers."""
    return [{link.name for link in asides.links_in(each)} for each in (text, asides.without_asides(text))]


def _sides(action: Event) -> set[str]:
    """Give the names of the factions in an action."""
    return {action.subject, action.data.get("against", action.subject)}


class Note(Record):
    """A page of the campaign's world. It has been stored under this name since there were only notes."""

    KINDS = {
        "person": _("person"),
        "place": _("place"),
        "thing": _("thing"),
        "lore": _("lore"),
        "faction": phrase_lazy("[faction]"),
    }

    file_key = "notes"
    shown_when = "shared"
    shown_through = "handouts"
    written_by = "author"
    closed_to_player = _("This page is no longer open to you. It may have been hidden, or closed to edits.")
    public_fields = ("name", "text", "kind", "group", "picture_id")
    public_through = ("shared_at", "aliases", "party_edits")
    sent_alone = ("text", "gm_text")
    searched = ("name", "group", "text", "gm_text", "aliases")
    editable = ("name", "text", "kind", "group", "gm_text", "aliases", "properties", "pinned")
    gm_only = ("gm_text", "properties", "pinned")
    addable = ("name",)
    limited = ("shared",)
    of_play = ("shared", "shared_at", "party_edits")
    most = 5000
    dice_in_editor = False
    in_bar = True

    html = gm_html = ""  # Its texts as one viewer reads them, which `Links.draw` fills in.

    name = line(_("title"), blank=False)
    gm_text = text(phrase_lazy(_("for the [gm] alone")), MAX_PAGE)
    aliases = text(_("other names"))
    properties = text(_("properties from its file"))
    text = text(_("text"), MAX_PAGE)
    shared = models.BooleanField(_("everyone"), default=False)
    kind = models.CharField(_("kind"), max_length=10, choices=KINDS, default="lore")
    group = line(_("group"))
    picture = models.ForeignKey(
        Portrait, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("picture")
    )
    author = models.ForeignKey(
        Seat, models.CASCADE, null=True, blank=True, related_name="+", help_text="The player whose page it is."
    )
    pinned = models.BooleanField(_("pinned to the dashboard"), default=False)
    party_edits = models.BooleanField(_("the party can edit"), default=False)
    shared_at = models.PositiveIntegerField(default=0, help_text="The number of the last event that handed it out.")

    class Meta(Record.Meta):
        verbose_name = _("page")
        indexes = [models.Index(fields=["campaign", "sort_name", "deleted"], name="note_names")]

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.campaign_id, self.pk])

    @property
    def kinds(self) -> dict[str, Any]:
        """A faction has numbers that are the GM's, so a player's page cannot be one."""
        return {key: name for key, name in self.KINDS.items() if key != "faction" or not self.author_id}

    def input(self, name: str) -> forms.Field:
        return forms.ChoiceField(choices=self.kinds) if name == "kind" else super().input(name)

    @property
    def is_open(self) -> bool:
        """Whether the party edits it now. `party_edits` waits while it is hidden or deleted, so an undo is exact."""
        return self.party_edits and self.shared and not self.deleted

    @property
    def is_the_partys(self) -> bool:
        return self.party_edits

    def party_may_edit(self, field: str) -> bool:
        return field == "text" and self.is_open

    @classmethod
    def open_to_the_party(cls) -> models.Q:
        return models.Q(party_edits=True)

    def told_to(self, field: str) -> tuple[str, int | None]:
        return (Audience.PUBLIC, None) if self.party_may_edit(field) else super().told_to(field)

    def topics(self, changed: Collection[str]) -> set[str]:
        """A text that gains or loses a link also concerns the pages that list their mentions."""
        topics = super().topics(changed)
        if changed and set(changed) <= set(self.sent_alone):
            stored = Note.everything.filter(pk=self.pk).values_list(*changed).first() or ()
            if list(map(_linked, stored)) != [_linked(getattr(self, name)) for name in changed]:
                topics |= {topic.replace(self.own_topic(self.pk), MENTIONS) for topic in topics}
        return topics

    @property
    def pictures_for_readers(self) -> set[str]:
        """Name the pictures in its text, but for those in asides."""
        return {link.name for link in asides.links_in(asides.without_asides(self.text)) if link.is_picture}

    @classmethod
    def shows_picture(cls, campaign: Campaign, seat: Seat | None, pk: int) -> bool:
        placed = Illustration.objects.filter(picture=pk, note__in=cls.seen_from(campaign, seat)).select_related("note")
        return super().shows_picture(campaign, seat, pk) or any(each.is_for_readers for each in placed)

    @classmethod
    def matching(cls, campaign: Campaign, seat: Seat | None, text: str, *within: str) -> models.QuerySet[Any]:
        """A reader finds no page by an aside, or by the name behind a link's words."""
        found = super().matching(campaign, seat, text, *within)
        if (seat and seat.is_gm) or not (query := Query(text)).words:
            return found
        veiled = found.filter(
            models.Q(text__contains="|") | models.Q(text__contains="%%") | models.Q(text__contains="![[")
        )
        others = (veiled.exclude(author=seat) if seat else veiled).values_list("pk", "name", "group", "text")
        unfound = [pk for pk, name, group, whole in others if not query.matches(name, group, asides.readable(whole))]
        return found.exclude(pk__in=unfound)

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        shared = cls.everything.filter(pk__in=pks, shared=True).exclude(author=None)
        return [Excess(shared.count(), gettext("Only its author can share a player's page."))]

    @classmethod
    def retract_all(cls, rows: list[Self], changed: Collection[str]) -> set[str]:
        topics = set()
        if {"shared", "deleted"} & set(changed):
            topics = _hide_announcements(cls, [row.pk for row in rows if row.deleted or not row.shared], "shared")
        if "deleted" in changed:
            handouts = Handout.objects.filter(note__in=[row.pk for row in rows if row.deleted])
            topics |= _hide_announcements(Handout, handouts.values("pk"), "deleted")
        return topics | super().retract_all(rows, changed)

    @classmethod
    def _known_factions(cls, campaign_id: int) -> set[str]:
        return set(cls.objects.filter(campaign=campaign_id, kind="faction", shared=True).values_list("name", flat=True))

    @classmethod
    def taken_back(cls, rows: list[Self]) -> set[str]:
        if not (rows := [row for row in rows if row.shared_at or not row.author_id]):
            return set()  # Nobody else has seen a page that its author never shared.
        traces, known = Traces(rows), cls._known_factions(rows[0].campaign_id)
        actions = (each for each in traces.events(kind="faction") if traces.named(each, *_sides(each) - known))
        stage = rows[0].campaign.stages.last()
        return withdraw([*actions, *rolled_in(rows)]) | (stage.take_off(traces) if stage else set())

    @classmethod
    def shown_again(cls, rows: list[Self]) -> set[str]:
        """Give back a faction's actions, but not under a former name: that may be what was not to be seen."""
        if not (factions := [row for row in rows if row.kind == "faction"]):
            return super().shown_again(rows)
        traces, known = Traces(factions), cls._known_factions(rows[0].campaign_id)
        actions = traces.events(kind="faction")
        theirs = (each for each in actions if _sides(each) <= known and traces.named(each, *_sides(each)))
        return give_back(theirs) | super().shown_again(rows)


class Illustration(ListRow):
    """A picture that a page's texts may show, as `![[name]]`."""

    campaign_path = "note__campaign"
    file_key = "pictures"

    note = models.ForeignKey(Note, models.CASCADE, related_name="illustrations")
    name = line(_("name"), blank=False)
    picture = models.ForeignKey(Portrait, models.CASCADE, related_name="+", verbose_name=_("picture"))

    @property
    def is_for_readers(self) -> bool:
        """On a page that they edit, players could guess the name of a picture that is in the GM's part."""
        is_kept = self.note.party_edits and f"[[{self.name}" in self.note.gm_text
        return self.name in self.note.pictures_for_readers and not is_kept


class Handout(ListRow):
    """A page shared with one seat."""

    campaign_path = "note__campaign"
    file_key = "handouts"

    note = models.ForeignKey(Note, models.CASCADE, related_name="handouts")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    def retract(self, changed: Collection[str]) -> set[str]:
        if not self.deleted:
            return set()
        topics = _hide_announcements(Handout, [self.pk], "deleted")
        return topics if self.note.shared or self.note.readers else topics | Note.taken_back([self.note])

    def topics(self, changed: Collection[str]) -> set[str]:
        return {f"{Note.topic()}:gm", f"{Note.topic()}:{self.seat_id}"}
