"""What the table needs from a game system, and the values that pass between them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.dice import Formula
from sheets.characters.party import Party
from sheets.characters.sheet import Odds
from sheets.dice import Dice
from sheets.inputs import Refusal
from sheets.models import Audience, Character
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.systems import SYSTEMS
from table.models import Note, Opponent, Request, Roll, Target
from table.reckonings import Reckoner
from table.regions import Region


@dataclass(frozen=True)
class Attempt:
    """What a tap on a roll button says."""

    what: str
    dice: Dice = field(default_factory=Dice)
    audience: str = Audience.PUBLIC
    options: frozenset[str] | None = None  # None: whatever the sheet ticks by itself.
    named: str = ""  # What on the sheet the player has named as bearing on the roll.
    weapon: int = 0
    target: int = 0
    ask: int = 0


@dataclass
class Result:
    """`data` goes into the event for good; the rest starts its Roll."""

    data: dict[str, Any]
    outcome: str = ""
    answers: dict[str, Any] = field(default_factory=dict)
    opponent: Opponent | None = None
    victim: Character | None = None
    targets: list[Target] = field(default_factory=list)
    undoable: bool = False  # Its roller may take it back, and what it cost.


@dataclass(frozen=True)
class DiceLine:
    """Some dice and their arithmetic, as the log shows them."""

    dice: list[dict[str, Any]]
    text: str = ""
    target: int = field(default=0, compare=False)  # The id of the one that it tells of, which is no part of its words.


@dataclass
class Wording:
    """A roll in words."""

    title: str
    lines: list[DiceLine]
    verdict: str = ""
    tone: str = "plain"  # success, failure, waiting or plain.
    notes: list[str] = field(default_factory=list)
    quote: str = ""
    dice_of: int = 0  # The id of its roll, if the dice in its quote are buttons.
    sentence: str = ""  # The result for a newcomer. It is on screens only, and no search reads it.
    gist: str = ""  # What only the sentence says on screens, for plain text and searches.
    term: str = ""  # The key of the term that its title begins with.
    terms: dict[str, str] = field(default_factory=dict)  # Those in its lines: each one's key, by its name.
    further: list[DiceLine] = field(default_factory=list)  # The rolls that went into the quote.
    wordy: bool = False  # It has more than a reader needs each time, such as a power's text, so the log may fold that.


@dataclass(frozen=True)
class Offer:
    """A GM's button on an entry, about one of its roll's targets."""

    label: str
    icon: str
    route: str
    target: int
    power: int = 0  # With its cost, where the button uses one.
    cost: str = ""
    on_line: bool = False  # It is only an icon, on its target's line.


def die(sides: int, face: int, **marks: bool) -> dict[str, Any]:
    return {"sides": sides, "face": face, **{mark: True for mark, on in marks.items() if on}}


class Play:
    """One system's part at the table. Each overrides what it has."""

    askable: tuple[str, ...]
    harmful: tuple[str, ...] = ()  # Requests for these may name harm.
    request_terms: type[forms.Form] = forms.Form  # What else the GM may set on a request.
    questions: tuple[str, ...] = ()  # What a roll may ask before it has its verdict.
    shared_steps: tuple[str, ...]  # The numbers that the GM can move for several characters at once.
    health: tuple[str, ...] = ()  # The counters that damage comes off.
    reckoner = Reckoner  # What defences make of that damage.
    counts_rounds = False  # Whether an effect may last for some.
    opponent: type[Opponent]

    # Its own kinds of event.
    titles: Mapping[str, Any] = {}
    log_words = ""  # See `table.entries.titles.LOG_WORDS`.
    tellers: Mapping[str, Callable[[dict[str, Any]], Wording]] = {}  # For those whose data needs more than a title.
    milestones: tuple[str, ...] = ()  # About the table, not about anyone.
    spectacles: tuple[str, ...] = ()  # The display shows them as large as a roll.
    scene_endings: tuple[str, ...] = ()  # After one of these, no earlier roll can be rescued.
    wordy_events: tuple[str, ...] = ()  # Those that quote a standing text. See `Wording.wordy`.
    counter_events: tuple[str, ...] = ()  # Filed under "Counters" in the log, with the name of what they are about.

    # See table/live/screens.py.
    regions: Mapping[str, Sequence[Region]] = {}  # Its own on each screen, or on "all".
    panels: Mapping[str, Sequence[Region]] = {}  # The same, for those that follow the shared panels.
    additions: Sequence[Region] = ()  # Its own topics and loaders for shared regions.
    rescue_topics: tuple[str, ...] = ()  # The kinds of row on a sheet that decide whether a rescue can be paid for.

    highlights: Any  # A subclass of Highlights, for recaps.
    demo: tuple[Any, Callable[[Pen], None]] | None = None  # A campaign's name, and what plays it out.

    def beside_a_page(self, viewer: Viewer, party: Party, page: Note) -> dict[str, Any]:
        """Load what its `world/NAME/_page.html` shows under a page of the World."""
        return {}

    def lesson(self, board: Any, done: Collection[str]) -> str:
        """Name the step of its `table/NAME/_next_step.html` that is due, given the kinds of entry in the log."""
        return ""

    def options(self, request: Request) -> frozenset[str]:
        """A request's terms, under the same names as the chips on a sheet."""
        return frozenset()

    def imposed(self, request: Request, chosen: frozenset[str]) -> frozenset[str]:
        """What the player ticks besides the GM's terms still counts."""
        return chosen | self.options(request)

    def harm_due(self, request: Request, roll: Roll) -> int:
        return 0 if roll.succeeded else request.harm

    def roll_harm(self, formula: str, straight: bool) -> dict[str, Any]:
        """The "dice" and the "total" of a request's harm."""
        raise NotImplementedError

    def roll(self, pen: Pen, sheet: Any, attempt: Attempt) -> Result:
        raise NotImplementedError

    def hides(self, sheet: Any, what: str) -> bool:
        """Whether this roll tells of something that only GMs may know."""
        return False

    def own_die(self, sheet: Any) -> int:
        """Its sides, where a character has a die of their own."""
        return 0

    def damage_in_text(self, row: Any, formula: Formula, faces: list[int]) -> int | None:
        """What dice in a row's text would deal, where they are its own damage and that is not their sum."""
        return None

    def odds(self, sheet: Any, what: str) -> Odds:
        """Of a roll that the GM can ask for."""
        raise NotImplementedError

    def tell(self, roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
        raise NotImplementedError

    def answer(self, roll: Roll, yes: bool) -> tuple[str, dict[str, Any]]:
        """The outcome and the answers, once the open question has this one."""
        raise NotImplementedError

    def rehearse(self, roll: Roll) -> None:
        """Raises if a roll from a file is one that its buttons could not act on."""
        if roll.event.data["what"] in self.askable and roll.event.character is None:
            raise LookupError
        for yes in (True, False) if roll.outcome in self.questions else ():
            self.answer(roll, yes)

    def may_rescue(self, roll: Roll, settings: Any) -> bool:
        """Whether the rules have a way to turn this roll into a success."""
        return False

    def rescue_offer(self, sheet: Any) -> str:
        """The label of the button that does so, if the character has something to pay with."""
        raise NotImplementedError

    def rescue(self, pen: Pen, roll: Roll) -> None:
        raise NotImplementedError

    def consequence_offer(self, roll: Roll, words: dict[str, Any]) -> str:
        """The label of the GM's button that takes what this roll deals to its target, if any is due."""
        return ""

    def own_route(self, roll: Roll) -> str:
        """The route by which the roller's player may apply it too, if they may."""
        return ""

    def apply(self, pen: Pen, roll: Roll, *, waived: Collection[str] = ()) -> None:
        """`waived` has the keys of the reckonings whose defences do not count this time."""
        raise NotImplementedError

    def aimed_at(self, roll: Roll) -> Any:
        """Its opponent, if it has one, even one that has been removed since."""
        return self.opponent.everything.filter(pk=roll.foe_id).first()

    def defence_offer(self, roll: Roll, words: dict[str, Any]) -> str:
        """The label of the GM's button that rolls for the opponents among its targets, if any is awaited."""
        return ""

    def defend(self, pen: Pen, roll: Roll) -> None:
        raise NotImplementedError

    def target_offers(self, roll: Roll, words: dict[str, Any]) -> list[Offer]:
        return []

    def settled(self, pen: Pen, roll: Roll, dice: Dice) -> None:
        """Called when a roll has its verdict."""

    def void(self, pen: Pen, roll: Roll) -> None:
        """Called when a roll is voided, or counts again."""

    def left_a_mark(self, roll: Roll) -> bool:
        """Whether this is an older release's roll, and something that it changed with no note still stands."""
        return False

    def powers(self, sheet: Any, what: str) -> list[Any] | None:
        """The powers that can answer a request in place of this roll; None where no power ever can."""
        return None

    def use_power(self, pen: Pen, sheet: Any, power: Any, cost: str, secret: bool) -> None:
        raise NotImplementedError

    def harm(self, pen: Pen, character: Character, amount: int) -> None:
        raise NotImplementedError


def play_of(system: str) -> Play:
    play: Play = SYSTEMS[system].play
    return play


def unknown_roll() -> Refusal:
    return Refusal(_("This sheet has no such roll. It may have just changed."))


def one_target() -> Refusal:
    return Refusal(_("This roll takes one target, and several are chosen."))
