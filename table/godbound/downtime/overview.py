"""What the downtime page shows, less what its viewer may not see."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django.db.models import Prefetch

from rules import godbound
from sheets.characters.party import Party
from sheets.characters.sheet import Odds
from sheets.godbound.models import Contribution, Project
from sheets.godbound.sheet import HeroSheet
from sheets.models import Character
from sheets.numbers import percent
from sheets.prepared import any_matching
from sheets.records.viewer import Viewer
from table.godbound.downtime.actions import TERMS
from table.godbound.downtime.models import KIND, Faction
from table.models import Note


@dataclass(frozen=True)
class Stake:
    character: Character
    influence: int
    dominion: int
    mine: bool


@dataclass(frozen=True)
class Known:
    """A faction's page, with its numbers if it has any that the viewer may see."""

    pk: int
    name: str
    faction: Faction | None


class Overview:
    def __init__(self, viewer: Viewer, party: Party) -> None:
        self.viewer, self.party, self.campaign = viewer, party, viewer.campaign

    @cached_property
    def _projects(self) -> list[tuple[Project, list[Stake]]]:
        found = Project.objects.filter(character__in=Character.seen_from(self.campaign, self.viewer.seat)).defer("text")
        given = Prefetch("contributions", Contribution.objects.select_related("character"))
        return [(each, self._stakes(each)) for each in found.select_related("character").prefetch_related(given)]

    def _stakes(self, project: Project) -> list[Stake]:
        parts: list[Any] = [project, *project.contributions.all()]
        stakes = [
            Stake(hero := each.character, 0 if hero.deleted else each.influence, each.dominion, self.viewer.plays(hero))
            for each in parts
            if self.viewer.knows(each.character)
        ]
        return [each for each in stakes if each.influence or each.dominion]

    def _is_under_way(self, project: Project) -> bool:
        return not project.done and project.character in self.party.members

    @property
    def under_way(self) -> list[tuple[Project, list[Stake]]]:
        return [each for each in self._projects if self._is_under_way(each[0])]

    @property
    def put_by(self) -> list[tuple[Project, list[Stake]]]:
        """Finished, or of heroes who are not in play."""
        return [each for each in self._projects if not self._is_under_way(each[0])]

    @cached_property
    def stranded(self) -> list[tuple[int, Stake]]:
        """A player's Influence in hidden heroes' projects, each with its project's id and nothing else of it."""
        if self.viewer.is_gm:
            return []
        own = [each for each in self.party.characters if self.viewer.plays(each)]
        lent = Contribution.objects.filter(character__in=own, influence__gt=0, project__deleted=False)
        lent = lent.filter(project__character__hidden=True, project__character__deleted=False).order_by("pk")
        return [
            (each.project_id, Stake(each.character, each.influence, 0, True))
            for each in lent.select_related("character")
        ]

    @cached_property
    def givers(self) -> list[tuple[Character, int]]:
        """The heroes that the viewer plays, with their free Influence."""
        stakes = [stake for _project, stakes in self._projects for stake in stakes]
        stakes += [stake for _pk, stake in self.stranded]
        return [
            (each, HeroSheet(each).max_influence - sum(own.influence for own in stakes if own.character == each))
            for each in self.party.members
            if self.viewer.plays(each)
        ]

    def numbers(self, **filters: Any) -> dict[int, Faction]:
        """By their page's id."""
        if not self.campaign.pieces["factions"]:
            return {}
        found = Faction.seen_from(self.campaign, self.viewer.seat).filter(**filters)
        return {each.note_id: each for each in (found if self.viewer.is_gm else found.filter(revealed=True))}

    @cached_property
    def factions(self) -> list[Known]:
        pages, numbers = Note.seen_from(self.campaign, self.viewer.seat).filter(kind=KIND), self.numbers()
        names = pages.order_by("pk").values_list("pk", "name") if self.campaign.pieces["factions"] else []
        return [Known(pk, name, numbers.get(pk)) for pk, name in names]

    def set_aside(self, **filters: Any) -> list[Note]:
        """List, for a GM, the pages that have a faction's numbers and are of another kind now."""
        if not (self.viewer.is_gm and self.campaign.pieces["factions"]):
            return []
        pages = Note.seen_from(self.campaign, self.viewer.seat).filter(factions__deleted=False, **filters)
        return list(pages.exclude(kind=KIND).order_by("pk").only("campaign", "name"))

    @cached_property
    def yet_to_act(self) -> list[Faction]:
        return list(self.numbers(actions=0).values()) if self.viewer.is_gm else []


def is_used(viewer: Viewer) -> bool:
    campaign, on = viewer.campaign, viewer.campaign.pieces
    known = {"character__campaign": campaign.pk, "character__hidden": False}
    if on["projects"] and (campaign.settings.month or any_matching(Project, **known)):
        return True
    return bool(viewer.is_gm and on["factions"] and any_matching(Faction, campaign=campaign.pk))


def _contest(faction: Faction, rival: Faction, chosen: frozenset[str]) -> str:
    return percent(godbound.contest_chance(faction.power, rival.power, *(term in chosen for term in TERMS)))


def prospects(faction: Faction) -> dict[str, Any]:
    """Work out the odds, the prices and the gains of each action of a preloaded faction."""
    passes = godbound.trouble_chance(faction.power, faction.trouble)
    return {
        "passes": percent(passes),
        "eases": percent(1 - passes),
        "gain": godbound.strength_gain(faction.power),
        "cohesion_cost": godbound.cohesion_cost(faction.power),
        "rivals": [
            (each, Odds(TERMS, partial(_contest, faction, each)), godbound.problem_points(faction.power, each.power))
            for each in faction.rivals
        ],
    }
