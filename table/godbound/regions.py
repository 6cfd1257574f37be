"""Godbound's own regions, and what it adds to the shared ones."""

from collections.abc import Iterator
from typing import Any, cast

from django.db.models import prefetch_related_objects

from sheets.characters.sheet import load_sheets
from sheets.godbound.models import Gift, LibraryWeapon
from sheets.godbound.templatetags.powers import place_on_play
from sheets.matching import sort_key
from sheets.records import stock
from table import offers
from table.godbound import bands, targets
from table.godbound.defences import GodboundReckoner
from table.godbound.downtime import overview
from table.godbound.models import Foe
from table.live.loaders.party import people
from table.live.loaders.prompts import prompts
from table.live.loaders.scene import opponents
from table.live.loaders.sheet import lists, pinned
from table.live.screens import topics_of
from table.live.sight import Sight
from table.models import Note
from table.regions import LAZY, Context, Region


def _reckoner(sight: Sight) -> GodboundReckoner:
    return cast(GodboundReckoner, sight.board.reckoner)


def own_defences(sight: Sight) -> Context:
    return {"defences": sight.sheet.defences if sight.campaign.pieces["combat"] else None}


def party_defences(sight: Sight) -> Context:
    """Say whether any of the party has defences, and list the kinds of damage that they name."""
    heroes = _reckoner(sight).heroes if sight.campaign.pieces["combat"] and not sight.first_paint else {}
    guards = [heroes[each.pk] for each in sight.party.members if each.pk in heroes]
    kinds = {key: kind for guard in guards for key, kind in guard.kinds.items()}
    return {"party_defends": any(guards), "damage_kinds": sorted(kinds.values(), key=sort_key)}


def threats(sight: Sight) -> Context:
    """Load the harm on its way to this viewer's heroes, and which of their protective powers are in use."""
    own = [each for each in sight.board.threats if sight.viewer.owns(each.character)]
    heroes: dict[Any, Any] = {sheet.character.pk: sheet for sheet in sight.party.load().sheets} if own else {}
    found = [
        (
            each,
            hero,
            targets.protective(hero, targets.threat_of(each.roll)),
            _reckoner(sight).of_target(each.roll, each),
        )
        for each in own
        if each.roll and (hero := heroes.get(each.character_id))
    ]
    asked = (sight.load([prompts]) or {})["prompts"]
    offered = [*(each.powers or () for each in asked), *(powers for _target, _hero, powers, _harm in found)]
    return {"threats": found, "in_use": {power for powers in offered for power in powers if power.is_in_use}}


def battlefield(sight: Sight) -> Context:
    foes = opponents(sight)["opponents"]
    prefetch_related_objects(foes, "foeattacks")
    fallen = [foe for foe in foes if foe.is_down]
    spare = offers.with_leftover(sight.campaign) if fallen else None
    in_reach = targets.in_reach(spare, foes) if spare else []
    sheets = load_sheets([foe.sheet for foe in foes if foe.sheet])
    prefetch_related_objects([sheet.character for sheet in sheets], "weapons")
    every = bands.bands_of(foes)
    sides = {"bands": [each for each in every if not each.ally], "allies": [each for each in every if each.ally]}
    sides["quarry"] = [foe for foe in foes if not (foe.ally or foe.is_down)]
    return {
        "fight": {**sides, "fallen": fallen, "spare": spare, "in_reach": in_reach},
        "leftover_meets_defences": any(_reckoner(sight).foes.get(foe.pk) for foe in in_reach),
    }


def recruits(sight: Sight) -> Context:
    """List the characters that may still be brought into the fight: the GM's own, and the ready-made."""
    party, fighting = sight.party, {foe.character_id for foe in opponents(sight)["opponents"]}
    free = [each for each in (*party.hidden, *party.characters) if Foe.may_stand_for(each) and each.pk not in fighting]
    free.sort(key=lambda each: sort_key(each.name))
    return {"recruits": [each for each in free if each.hidden], "spares": [each for each in free if not each.hidden]}


def _place(sight: Sight) -> Any:
    return next((foe for foe in opponents(sight)["opponents"] if foe.character_id == sight.screen.character_id), None)


def place_in_the_fight(sight: Sight) -> Context | None:
    is_offered = sight.character and sight.character.hidden and sight.board.fights
    return {"may_fight": True, "place": _place(sight)} if is_offered else None


def foes(sight: Sight, keys: list[str]) -> Iterator[Context]:
    return ({"row": row} for row in opponents(sight)["opponents"] if str(row.pk) in keys)


def aim(sight: Sight) -> Context:
    """Say whether the hero has a power for several targets, where there are several. A foe is offered none."""
    if (place := _place(sight)) and not place.ally:
        return {"standing": [], "reaches_several": False}
    several = len(opponents(sight)["standing"]) > 1 and any(each.roll and each.several for each in sight.sheet.gifts)
    return {"reaches_several": several}


def artifacts(sight: Sight, keys: list[str]) -> Iterator[Context]:
    """Give each artifact's Essence for its line and for its powers, and again for each of those that is pinned."""
    count_essence(sight)
    powers = _pinned_powers(sight) if sight.sheet.artifacts else []
    for row in sight.sheet.artifacts:
        places = ["", "powers-", *["pinned-"] * row.pinned]
        places += [place_on_play(power) for power in powers if sight.sheet.payer(power) == row]
        yield from ({"row": row, "place": place} for place in places)


def running(sight: Sight, keys: list[str]) -> Iterator[Context]:
    """Give each power that may be kept in use, and again if it is on Play."""
    sight.sheet.load()
    for power in sight.sheet.gifts if sight.mine else ():
        if "in_use" in power.costs:
            yield from ({"row": power, "on_play": on_play} for on_play in sorted({False, power.is_on_play}))


def count_essence(sight: Sight) -> Context:
    """Count what each artifact has left."""
    sight.sheet.load()
    for row in sight.sheet.artifacts:
        row.preload(sight.viewer.seat)
    return {}


def payers(sight: Sight) -> Context:
    """Do the same only if a pinned power is an artifact's."""
    return count_essence(sight) if any(power.source == "artifact" for power in _pinned_powers(sight)) else {}


def _pinned_powers(sight: Sight) -> list[Gift]:
    return [row for row in (sight.load([pinned]) or {})["pinned"] if isinstance(row, Gift)]


def weapon_box(sight: Sight) -> Context:
    """Say whether the library has weapons, which are not added by typing a name."""
    return {"library_has_weapons": stock.has_any(sight.viewer, LibraryWeapon)}


def downtime_link(sight: Sight) -> Context | None:
    if not sight.viewer.signed_in:
        return None
    return {"downtime_is_used": overview.is_used(sight.viewer)}


def projects(sight: Sight) -> Context:
    found = overview.Overview(sight.viewer, sight.party)
    return {"under_way": found.under_way, "put_by": found.put_by, "givers": found.givers, "stranded": found.stranded}


def former_factions(sight: Sight) -> Context:
    return {"set_aside": overview.Overview(sight.viewer, sight.party).set_aside()}


def factions(sight: Sight) -> Context:
    found = overview.Overview(sight.viewer, sight.party)
    return {"factions": found.factions, "yet_to_act": found.yet_to_act}


_TURNS = Region("table/godbound/_turns.html", "round stats fallen seat character", [people])
_DEFENCES = "party-defences:{s}"
_DOWNTIME = "table/godbound/downtime"

REGIONS = {
    "all": [Region("table/godbound/_menu.html", "project-list month character note-list:{s}", [downtime_link])],
    "table": [_TURNS],
    "display": [_TURNS],
    # A wound that leaves a foe standing changes one number.
    "dashboard": [
        Region("table/godbound/_hit_dice.html", "counter:*", rows=foes, within="table/_fight.html"),
        Region("table/godbound/_several_kind.html", f"{_DEFENCES} character", [party_defences], lazy="several-kind"),
    ],
    "downtime": [
        Region(f"{_DOWNTIME}/_projects.html", "project hero character seat giver:{s}", [people, projects]),
        Region(f"{_DOWNTIME}/_month.html", f"month hero character seat {topics_of(Note)}", [people, factions]),
        Region(f"{_DOWNTIME}/_factions.html", f"character {topics_of(Note)}", [people, factions, former_factions]),
    ],
    "sheet": [
        Region("sheets/godbound/_vitals.html", "hero:{c} commitment:{c} word:{c} round", [lists("words")]),
        Region("sheets/godbound/_guard.html", "defences:{c}", [own_defences]),
        Region(
            "sheets/godbound/_rolls.html",
            "hero:{c} affliction:{c} fact:{c} weapon:{c} attacks:{c} gift:{c} opponents round",
            [lists("weapons"), opponents, aim, pinned, payers],
        ),
        Region("table/godbound/_to_the_fight.html", "opponents:gm", [place_in_the_fight]),
        Region("sheets/godbound/_commitments.html", "commitment:{c}", [lists()]),
        Region("sheets/godbound/_free_essence.html", "hero:{c} commitment:{c}", [lists()]),
        Region("sheets/godbound/_artifact_essence.html", "commitment:{c} artifact:{c}", rows=artifacts),
        Region("sheets/godbound/_running.html", "in-use:{c}", rows=running),
        Region("sheets/godbound/_armour.html", "hero:{c}", [lists()], lazy="armour"),
        Region("sheets/godbound/_numbers.html", "hero:{c} weapon:{c}", [lists("weapons")], lazy="numbers"),
        Region(
            "sheets/godbound/_growth.html",
            "hero:{c} gift:{c} word:{c} project:{c}",
            [lists("gifts", "words", "projects")],
            lazy="growth",
        ),
    ],
}

ADDITIONS = [
    Region("table/_party.html", "round"),
    Region("table/_card.html", "affliction:* fact:*"),
    Region("table/_card_state.html", "hero:* commitment:* weapon:*"),
    Region("table/_field.html", "round"),
    Region("table/_own_effects.html", "round"),
    Region("table/_prompts.html", "hero affliction gift word commitment", [threats]),
    Region("table/_requests.html", f"{_DEFENCES} waiting"),
    Region("table/_ask.html", f"{_DEFENCES} {LAZY}ask-kind", [party_defences]),
    Region("table/_scene.html", "round"),
    Region("table/_time.html", "round"),
    Region("table/_fight.html", "round character:*", [battlefield, recruits]),
    Region("sheets/godbound/lists/_gifts.html", "gift:{c} word:{c} artifact:{c}", [lists("words"), count_essence]),
    Region("sheets/_pinned.html", "artifact:{c}", [payers]),
    Region("sheets/godbound/lists/_weapons.html", topics_of(LibraryWeapon), [weapon_box]),
]
