"""What each word on a player's screen means, in the campaign's own terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.text import capfirst

from sheets.models import Campaign
from sheets.systems import SYSTEMS, vocabulary


@dataclass(frozen=True)
class Glossary:
    """A system's part. A game gives each term's name and what it is about."""

    rules: Mapping[str, str] = field(default_factory=dict)  # How each word works, by key, in the order to list them.
    names: Mapping[str, Any] = field(default_factory=dict)  # Of those that are not in the campaign's vocabulary.
    about: Mapping[str, Any] = field(default_factory=dict)  # In place of the game's, where that does not hold.
    related: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # What is explained along with a word.


@dataclass(frozen=True)
class Meaning:
    name: str
    about: str
    rule: str = ""


def _sentence(text: Any) -> str:
    said: str = capfirst(str(text).strip())
    return f"{said}." if said and said[-1] not in ".!?…" else said


def meanings(campaign: Campaign, key: str = "") -> list[Meaning]:
    """Explain one word and those that go with it or, for any other key, all that are in use."""
    system, terms, pieces = SYSTEMS[campaign.system], campaign.game.terms, campaign.pieces
    glossary = system.glossary(campaign) if system.glossary else Glossary()
    names, about = {**glossary.names, **vocabulary(campaign)}, {**campaign.about, **glossary.about}
    off = {each for each, term in terms.items() if term.piece and not pieces[term.piece]}
    known = {
        each: Meaning(capfirst(str(names[each])), _sentence(about.get(each, "")), glossary.rules.get(each, ""))
        for each in (*glossary.rules, *filter(about.get, about))
        if each not in off
    }
    if key in known:
        return [known[each] for each in (key, *glossary.related.get(key, ())) if each in known]
    own = (*campaign.trackers.filter(on=True), *campaign.conditions_in_play)
    return [*known.values(), *(Meaning(each.name, each.text) for each in own if each.text)]
