"""What a faction does. Each action rolls, applies its own result, and is one entry."""

from typing import Any

from django.utils.translation import gettext as _

from rules import godbound
from sheets.dice import Dice
from sheets.inputs import Refusal
from sheets.models import Audience
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.terms import phrase
from table.godbound.downtime.models import Faction, FactionFeature, FactionProblem
from table.play import die

BARELY, RIVAL_BARELY, WINS_TIES = TERMS = ("barely", "rival_barely", "wins_ties")


class FactionAction:
    """One action of one faction. Call one of its public methods, once."""

    def __init__(self, pen: Pen, faction: Faction, audience: str) -> None:
        self.pen, self.faction, self.audience = pen, faction, audience
        self._rival: Faction | None = None
        self._numbers: dict[str, Any] = {"effects": []}

    def trouble_check(self) -> None:
        self._tell("trouble", self._check(), counts=False)

    def build_strength(self) -> None:
        if passed := self._check():
            self._step(self.faction, "dominion", godbound.strength_gain(self.faction.power))
        self._tell("build", passed)

    def restore_cohesion(self) -> None:
        if self.faction.cohesion >= self.faction.max_cohesion:
            raise Refusal(phrase(_("Its [cohesion] is already full.")))
        self._pay(godbound.cohesion_cost(self.faction.power))
        if passed := self._check():
            self._step(self.faction, "cohesion", 1)
        self._tell("restore", passed)

    def ease(self, problem: FactionProblem, cost: int) -> None:
        if not problem.points:
            raise Refusal(phrase(_("That [problem] has no points left.")))
        self._pay(cost)
        if eased := godbound.eases_problem(*self._against_trouble()):
            self._step(problem, "points", 1, "spend")
        self._tell("ease", eased)

    def new_feature(self, name: str, problem: FactionProblem | str, cost: int) -> None:
        rows.ensure_room(self.faction.features.all())
        self._pay(cost)
        if passed := self._check():
            self.pen.add(FactionFeature(faction=self.faction, name=name))
            self._numbers["effects"].append({"what": "gained", "name": name})
        self._worsen(self.faction, problem, 1)
        self._tell("feature", passed)

    def contest(self, rival: Faction, terms: list[str]) -> None:
        self._tell("contest", self._contest(rival, terms), counts=False)

    def attack(self, rival: Faction, terms: list[str], loss: Faction | FactionFeature | FactionProblem | str) -> None:
        """What a beaten rival loses: its own Cohesion, a Feature, or points to a Problem, which a name makes anew."""
        won = self._contest(rival, terms)
        if won and isinstance(loss, Faction):
            self._step(rival, "cohesion", -1)
        elif won and isinstance(loss, FactionFeature):
            self.pen.set(loss, deleted=True)
            self._numbers["effects"].append({"what": "lost", "name": loss.name})
        elif won and not isinstance(loss, Faction | FactionFeature):
            self._worsen(rival, loss, godbound.problem_points(self.faction.power, rival.power))
        self._tell("attack", won)

    def _against_trouble(self) -> tuple[int, int]:
        face, trouble = Dice()(self.faction.die), self.faction.trouble
        self._numbers |= {"dice": [die(self.faction.die, face)], "target": trouble}
        return face, trouble

    def _check(self) -> bool:
        return godbound.passes_trouble(*self._against_trouble())

    def _contest(self, rival: Faction, terms: list[str]) -> bool:
        self._rival, kept = rival, []
        self._numbers |= {"dice": [], "runs": []}
        for side, barely in ((self.faction, BARELY in terms), (rival, RIVAL_BARELY in terms)):
            faces = sorted(Dice()(side.die) for _die in range(1 + barely))
            self._numbers["dice"] += [die(side.die, face, dropped=place > 0) for place, face in enumerate(faces)]
            self._numbers["runs"].append(len(faces))
            kept.append(faces[0])
        return kept[0] > kept[1] or (kept[0] == kept[1] and WINS_TIES in terms)

    def _pay(self, cost: int) -> None:
        if cost > self.faction.dominion:
            message = _("Not enough [dominion]. The price: %(cost)s; the [faction] has: %(count)s.")
            raise Refusal(phrase(message, cost=cost, count=self.faction.dominion))
        self._step(self.faction, "dominion", cost, "spend")

    def _step(self, row: Faction | FactionProblem, field: str, by: int, intent: str = "step") -> None:
        old = getattr(row, field)
        self.pen.do(row, intent, field, by)
        if (new := getattr(row, field)) != old:
            name = "" if row is self.faction else row.name
            self._numbers["effects"].append({"what": field, "name": name, "old": old, "new": new})

    def _worsen(self, faction: Faction, problem: FactionProblem | str, points: int) -> None:
        if isinstance(problem, str):
            rows.ensure_room(faction.problems.all())
            name = problem or phrase(_("A new [problem]"))
            self.pen.add(problem := FactionProblem(faction=faction, name=name, points=0))
        self._step(problem, "points", points)

    def _tell(self, what: str, succeeded: bool, counts: bool = True) -> None:
        """Players hear of it only if they know every side, and get its numbers only if every side's are revealed."""
        sides = [self.faction, *filter(None, [self._rival])]
        audience = self.audience if all(side.note.is_shown for side in sides) else Audience.BLIND
        data = {"what": what, "succeeded": succeeded, "against": self._rival and self._rival.name}
        data |= self._numbers if all(side.revealed for side in sides) else {"gm": self._numbers}
        self.pen.step(self.faction, "actions", int(counts))
        event = self.pen.draft("faction", audience=audience)
        event.subject, event.data = self.faction.name, {key: each for key, each in data.items() if each is not None}
        self.pen.append(event)
