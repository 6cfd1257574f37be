"""What a Godbound recap tells: foes, miracles, levels, gifts, awards, projects and factions."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from sheets.godbound.models import Project
from sheets.models import Change, Event
from sheets.terms import phrase
from table.entries import describe
from table.godbound.models import Foe
from table.models import Opponent, Target
from table.models.opponents import stem
from table.recaps.highlights import Attempt, Bullet, Happening, Highlights, Mention, Met, RareRoll, roll_call, some_of

AWARDS = ("xp", "dominion")


def _as_it_stood(foe: Foe, seq: int) -> Foe:
    """Give a character's place as a plain foe, with the hit points that it had after this event."""
    later = Change.objects.filter(model="hero", row=foe.stats.pk, field="hp", event__seq__gt=seq).order_by("id").first()
    twin = copy(foe)
    twin.character, twin.hit_dice_left = None, later.old if later else foe.stats.hp
    return twin


class GodboundHighlights(Highlights):
    story = ("level", "create", "down", "fury", "miracle", "handout", "faction", "month", "fight_over", "day")
    personal = ("level", "create", "fury", "miracle", "faction")
    vitals = ("hp",)
    bookkeeping = ("acted", "frayed", "fury_level", "fury_rounds", "helpless_rounds")

    @cached_property
    def _afterwards(self) -> list[Event]:
        return self.evening.afterwards("step", "level", "edit", "contribute", "faction", "month")

    @cached_property
    def _targets(self) -> list[Target]:
        aimed = [each.roll for each in self.evening.rolls if "names" in each.data]
        return list(Target.objects.filter(roll__in=aimed).select_related("opponent").order_by("id"))

    @cached_property
    def _foes(self) -> list[Met]:
        # A foe that was attacked in the open stays in the story, even if it has slipped out of sight.
        names = {each.roll.foe_id: each.data.get("against") for each in self.evening.rolls if each.roll.foe_id}
        names |= {each.opponent.pk: each.name for each in self._targets if each.opponent and not each.opponent.ally}
        foes = {pk: Met(name) for pk, name in names.items() if name} | self.opponents(Foe)
        return [foes[pk] for pk in sorted(foes.keys() - self.opponents(Foe, allies=True).keys())]

    def facts(self) -> list[Bullet]:
        return [
            roll_call(_("Against"), self._foes),
            roll_call(_("Allies"), self.opponents(Foe, allies=True).values()),
            Bullet.of(_("Built"), some_of(self._built())),
        ]

    def on_the_field(self, model: type[Opponent]) -> Iterator[tuple[Any, Any]]:
        return iter(self._on_the_field)

    @cached_property
    def _on_the_field(self) -> list[tuple[Any, Any]]:
        """Wind a character's hit points back too, as its sheet has moved on since."""
        found = []
        for began, seen in super().on_the_field(Foe):
            if seen.character_id:
                comings = Change.objects.filter(model="foe", row=seen.pk, field="deleted")
                last = comings.filter(event__seq__lte=self.evening.last).select_related("event").order_by("id").last()
                until = last.event.seq if last and last.new else self.evening.last
                began, seen = _as_it_stood(began, self.evening.first - 1), _as_it_stood(seen, until)
            found.append((began, seen))
        return found

    def _built(self) -> list[str]:
        """The projects whose latest mark, of those made this evening and after it, is "finished"."""
        projects = Project.objects.filter(character__campaign=self.evening.campaign, character__hidden=False)
        marks = Change.objects.filter(model="project", field="done", row__in=projects, event__undone=False)
        last = max([self.evening.last, *(event.seq for event in self._afterwards)])
        marks = marks.filter(event__seq__range=(self.evening.first, last)).exclude(event__kind="undo")
        return [mark.label for mark in {each.row: each for each in marks}.values() if mark.new]

    def happenings(self) -> Iterator[Happening]:
        yield from super().happenings()
        yield from (self.retold(event) for event in self._afterwards if event.kind in self.story)

    def _fought(self, end: Event) -> tuple[int, list[str]]:
        """Give where the fight that this event ended began, and the foes that acted or were aimed at in it."""
        start, named = end.seq, set()
        for event in reversed(self.evening.events[: self.evening.events.index(end)]):
            start, data = event.seq, event.data
            if event.kind == "fight_over" or (event.kind == "round" and data.get("number") == 1):
                break
            named |= {data.get("foe", "").partition(" ×")[0], data.get("against") or "", *data.get("names", ())}
        stems = set(map(stem, named))
        return start, list(dict.fromkeys(stem(each.name) for each in self._foes if stem(each.name) in stems))

    def retold(self, event: Event, *details: str) -> Happening:
        if event.kind == "fight_over":
            start, foes = self._fought(event)
            if foes:
                return Happening(start, event.kind, Bullet.of(_("Fight"), some_of(foes)))
        if event.kind == "faction":
            return super().retold(event, describe(event, self.words).verdict)
        return super().retold(event, event.data.get("word", ""), *details)

    def rarity(self, event: Event) -> int:
        first = (event.data.get("dice") or [{}])[0]
        natural = first.get("sides") == 20 and first["face"] in (1, 20) and event.data["what"] != "free"
        if natural:
            return 2 if event.character_id else 1  # The heroes' come first.
        return super().rarity(event)

    def _saves(self) -> Iterator[tuple[Event, Target, str]]:
        """Give heroes' saves against foes' powers, and whose each is. They are kept with the foe's roll."""
        events, party = {event.roll.pk: event for event in self.evening.rolls}, self.evening.party
        heroes = {each.pk: party.label(each) for each in party.characters}
        for target in self._targets:
            if target.face and target.roll_id and target.character_id in heroes:
                yield events[target.roll_id], target, heroes[target.character_id]

    def attempts(self) -> Iterator[Attempt]:
        yield from super().attempts()
        for _event, save, name in self._saves():
            yield Attempt(save.character_id, name, save.defence == Target.Defence.SUCCESS)

    def rare_rolls(self) -> Iterator[RareRoll]:
        yield from super().rare_rolls()
        for event, save, name in self._saves():
            notes = [_("natural %(face)s") % {"face": save.face}] if save.face in (1, 20) else []
            notes += [_("paid with: %(what)s") % {"what": self.words["essence"]}] if save.bought else []
            if notes:
                what = str(self.words[event.data.get("save", "spirit")])
                verdict = _("Success") if save.defence == Target.Defence.SUCCESS else _("Failure")
                yield RareRoll(2, event.seq, Bullet.of(name, what, verdict, *notes, tone=save.defence))

    def mentions(self) -> Iterator[Mention]:
        yield from self._gifts()
        yield from self._projects()
        yield from self._awards()

    def _projects(self) -> Iterator[Mention]:
        helped: defaultdict[tuple[int | None, str], Counter[str]] = defaultdict(Counter)
        for event in [*self.evening.events, *self._afterwards]:
            if event.kind == "contribute":
                helped[event.character_id, event.subject][event.data["name"]] += event.data["number"]
        for (pk, name), points in helped.items():
            if +points:
                yield Mention(pk, name, phrase("[Projects]") + f": {some_of(list(+points))}")

    def _gifts(self) -> Iterator[Mention]:
        uses: defaultdict[int | None, list[Event]] = defaultdict(list)
        rolled = {event.pk for event in self.evening.rolls if "source" in event.data}
        for event in self.evening.events:
            if event.kind in ("gift", "use") or event.pk in rolled:
                uses[event.character_id].append(event)
        for pk, events in uses.items():
            gifts = [name for name, _times in Counter(event.data["name"] for event in events).most_common()]
            yield Mention(pk, events[-1].subject, f"{self.words['gifts']}: {some_of(gifts)}")

    def _awards(self) -> Iterator[Mention]:
        """From changes, as a move has only a name, and two heroes may share one."""
        later = [event for event in self._afterwards if event.kind != "edit"]
        events = [event for event in [*self.evening.events, *later] if "moves" in event.data]
        changes: Any = Change.objects.filter(event__in=events, model="hero", field__in=AWARDS)
        changes = changes.filter(character__hidden=False)
        totals: Counter[tuple[int, str, str]] = Counter()
        labels = {each.pk: self.evening.party.label(each) for each in self.evening.party.characters}
        for pk, name, what, old, new in changes.values_list("character", "character__name", "field", "old", "new"):
            totals[pk, labels.get(pk, name), what] += new - old
        for (pk, name, what), by in totals.items():
            if by:
                yield Mention(pk, name, f"{self.words[what]} {by:+}".replace(" -", " −"))
