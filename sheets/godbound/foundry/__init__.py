"""Godbound heroes from Foundry VTT, rewritten as Gloaming's own character files."""

from typing import Any

from django.utils.translation import gettext as _

from sheets.godbound.foundry.hero import SHORT_NAMES, Translation
from sheets.inputs import Refusal
from sheets.models import Campaign
from sheets.transfer import foundry, values
from sheets.transfer.foundry.block import Block
from sheets.transfer.jsonfile import shown

SYSTEM = "godbound"
SCHEMA = 1


def is_hero(actor: Block) -> bool:
    return values.keyword(actor.peek("type")) == "pc"


def translate(document: dict[str, Any], warnings: list[str], campaign: Campaign) -> dict[str, Any]:
    if (values.whole(foundry.wrapper_of(document).peek("schema")) or SCHEMA) > SCHEMA:
        raise Refusal(_("This file is from a newer Godbound system for Foundry VTT. Use Foundry's own “Export Data”."))
    actor = foundry.actor_of(document, warnings)
    _refuse_others(actor, foundry.system_of(document))
    full_rules = campaign.system == SYSTEM and campaign.settings.full_rules
    return {"system": SYSTEM, **Translation(actor, warnings, full_rules).document()}


def _refuse_others(actor: Block, system: str) -> None:
    body, kind = actor.body(), shown(actor.peek("type") or "").strip()
    about = {"name": shown(actor.peek("name") or ""), "system": system, "kind": kind}
    if system and values.keyword(system) != SYSTEM:
        raise Refusal(
            _("“%(name)s” is from the Foundry system “%(system)s”. Only Godbound heroes can come in.") % about
        )
    if kind == "character" and (body.peek("details") is not None or body.peek("coreStats") is not None):
        message = _(
            "“%(name)s” is a “character” from another Foundry system, which may also call itself Godbound. "
            "Only heroes of the type “pc” can come in."
        )
        raise Refusal(message % about)
    if values.keyword(kind) not in ("pc", ""):
        raise Refusal(
            _("“%(name)s” has the Foundry type “%(kind)s”. Only heroes, of the type “pc”, can come in.") % about
        )
    marks = ["effort", "dominion", "influence", *(f"attributes.{short}.score" for short in SHORT_NAMES)]
    is_blank = kind and not Block(body.raw, []).rest()
    if not (system or is_blank or any(body.peek(mark) is not None for mark in marks)):
        raise Refusal(
            _("“%(name)s” is not a Godbound hero: the file has no attribute scores, Effort or Dominion.") % about
        )
