"""Finds, in one query, which kinds of row a campaign has, so that a screen asks for none of the others."""

from functools import cache
from typing import Any

from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from sheets.characters.handing import stash_kinds
from sheets.models import Campaign, Knock
from sheets.models.knocks import Answer
from sheets.prepared import prepared
from sheets.records.rows import records
from sheets.systems import SYSTEMS
from table import effects
from table.models import GameSession, Request, Roll, Target
from table.play import play_of


@cache
def _counted(system: str) -> dict[Any, Q]:
    """List each kind, with the rows of it that count."""
    return {
        **dict.fromkeys([*records(system), *stash_kinds(system), *effects.kinds(system)], Q(deleted=False)),
        **{model: Q(model.at_hand, deleted=False) for model in SYSTEMS[system].lists if model.editable},
        GameSession: Q(deleted=False),
        Request: Q(closed=False),
        Target: Q(Q(due__gt=0) | Q(face__gt=0), character__isnull=False, roll__applied=False, roll__voided=False),
        Knock: Q(answer=Answer.NONE),
        Roll: Q(outcome__in=["?", *play_of(system).questions], voided=False),  # Django folds an empty list away.
    }


@prepared
def _counts(system: str, pk: int) -> QuerySet[Campaign]:
    """Ask about every kind. To build this takes the ORM longer than all the queries that it saves."""
    tests = {
        f"has_{place}": Exists(
            model._base_manager.filter(rows, **{getattr(model, "campaign_path", "campaign"): OuterRef("pk")})
        )
        for place, (model, rows) in enumerate(_counted(system).items())
    }
    return Campaign._base_manager.filter(pk=pk).only("pk").annotate(**tests)


def lacking(campaign: Campaign) -> set[type[Model]]:
    """Return the kinds that have no row. Only what is open counts, and of a sheet's lines those on Play."""
    found, kinds = _counts(campaign.system, pk=campaign.pk), _counted(campaign.system)
    return {model for row in found for place, model in enumerate(kinds) if not getattr(row, f"has_{place}")}
