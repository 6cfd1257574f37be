"""One event as a reader is shown it."""

from dataclasses import dataclass, field

from table.play import DiceLine, Wording

MOST_MOVES = 6
SHORT_QUOTE = 70  # Letters.


@dataclass
class Entry(Wording):
    who: str = ""  # The character, opponent or person that it is about.
    by: str = ""  # Whose tap it was, where that is someone else.
    moves: list[str] = field(default_factory=list)
    tier: str = ""
    secrecy: str = ""
    struck: bool = False
    rolled: bool = False
    milestone: bool = False
    large: bool = False  # The display gives it the middle of the screen.
    brief: str = ""  # What happened, in a few words.
    names_who: bool = False  # Those words say to whom.

    def brief_for(self, subject: str) -> str:
        """Say what happened, in a sentence that is about `subject`."""
        return self.brief if self.names_who or self.who in ("", subject) else f"{self.brief} ({self.who})"

    @property
    def text(self) -> str:
        """One plain line, without `who`."""
        lines = [" ".join(filter(None, [_faces(line), line.text])) for line in self.lines]
        parts = [self.title, *lines, self.verdict, *self.moves, self.tier, self.gist, *self.notes, self.quote]
        parts += [f"{_faces(line)} {line.text}" for line in self.further]
        return " · ".join(filter(None, parts))

    @property
    def first_moves(self) -> list[str]:
        return self.moves if len(self.moves) <= MOST_MOVES else self.moves[: MOST_MOVES - 1]

    @property
    def folded_moves(self) -> list[str]:
        return self.moves[len(self.first_moves) :]

    @property
    def folds_quote(self) -> bool:
        return self.wordy and (len(self.quote) > SHORT_QUOTE or "\n" in self.quote)

    @property
    def is_lone_die(self) -> bool:
        """Say whether the verdict is only the face of the one die that counts."""
        faces = [str(die["face"]) for line in self.lines for die in line.dice if not die.get("dropped")]
        return faces == [self.verdict] and not self.lines[0].text

    @property
    def classes(self) -> str:
        stepped = self.moves and not self.title and not self.tier
        marks = {"rolled": self.rolled, "stepped": stepped, "milestone": self.milestone, "struck": self.struck}
        marks["wordy"] = self.wordy
        marks["large"] = self.large
        marks["lone-die"] = self.is_lone_die
        return " ".join([self.tone, *(name for name, on in marks.items() if on)])


def _faces(line: DiceLine) -> str:
    faces = [f"({die['face']})" if die.get("dropped") else str(die["face"]) for die in line.dice]
    return f"[{', '.join(faces)}]" if faces else ""
