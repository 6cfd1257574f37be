"""Two evenings of Godbound, for the demo."""

from django.utils.translation import gettext as _

from sheets.godbound import commands as hero
from sheets.godbound.models import Gift, Project, Word
from sheets.godbound.words import ATTRIBUTES
from sheets.models import Audience, Character, Item
from sheets.records import rows
from sheets.records.journal import Pen
from table import demo, sessions, story
from table.godbound import commands as godbound
from table.godbound.downtime import factions, projects
from table.godbound.downtime.models import FactionFeature, FactionProblem
from table.godbound.models import Foe
from table.stage.demo import show_place
from table.world import demo as world


def _heroes() -> list[tuple[str, ...]]:
    """Places in the array, a weapon and a gift's cost; a name and three Facts; a Word, its gift and that one's text."""
    return [
        ("021345", "medium", "scene",
         _("Maren; Raised in a drowned city; Harbour pilot; Sworn to the Lantern Company"),
         _("Sea; Call the tide; The nearest water rises to where I point.")),
        ("451023", "light", "in_use",
         _("Oswin; Born on a pilgrim road; Temple healer; Last priest of a small god"),
         _("Dawn; First light; Nothing that I look at can stay hidden.")),
        ("504231", "light", "scene",
         _("Linnet; A ferryman's daughter; Caravan guide; Brotherhood of the Wells"),
         _("River; The ford; No river comes above my knees.")),
        ("130452", "heavy", "scene",
         _("Garrick; Orphan of a border war; Travelling smith; The salters' guild"),
         _("Fire; A forge in the chest; Iron bends in my hands.")),
        ("345102", "light", "scene",
         _("Sable; Child of the high pastures; Court astronomer; Agent of the river guilds"),
         _("Night; Step between stars; I leave one shadow and come out of another.")),
    ]  # fmt: skip


def _downtime(pen: Pen, maren: Character, oswin: Character) -> None:
    company = factions.found(pen, _("The Lantern Company"), power=2, dominion=3, goal=_("Light the harbour again"))
    rows.add(pen, FactionFeature(faction=company, name=_("Pilots who know every channel")))
    rows.add(pen, FactionProblem(faction=company, name=_("In debt to the salt guild"), points=2))
    factions.set_patron(pen, company, maren)
    rows.edit(pen, company.note, "shared", True)
    rows.edit(pen, company, "revealed", True)
    rows.edit(pen, maren.stats, "cult_income", 2)
    ringers = factions.found(pen, _("The Bell-ringers"), goal=_("Wake the last bell"))
    rows.add(pen, FactionProblem(faction=ringers, name=_("Afraid of iron")))
    projects.new_month(pen, 1, Audience.PUBLIC)
    with demo.as_player(pen, oswin):
        projects.contribute(pen, oswin, maren.projects.get(), "influence", 1, Audience.PUBLIC)


def play_out(pen: Pen) -> None:
    heroes, questions = _heroes(), (*ATTRIBUTES, "name", "origin", "profession", "affiliation")
    answers = [dict(zip(questions, (*places, *who.split("; ")), strict=True)) for places, *_rest, who, _power in heroes]
    party = demo.seat_party(pen, answers)
    for character, (_places, weapon, cost, _who, power) in zip(party, heroes, strict=True):
        word, gift, text = power.split("; ")
        hero.add_weapon(pen, character, weapon)
        rows.add(pen, Word(character=character, name=word))
        rows.add(pen, Gift(character=character, name=gift, word=word, text=text, cost=cost))
    maren, oswin, linnet, garrick, _spare = party
    rows.add(pen, Gift(character=maren, name=_("Skin of the seal"), word=maren.words.get().name, protects="hardiness"))
    rows.add(pen, Item(character=maren, name=_("Brass sounding line")))
    rows.add(pen, Project(character=maren, name=_("Raise the drowned quarter"), scope=2, difficulty=2, influence=1))
    rows.edit(pen, maren, "description", _("Salt in her hair, and a debt in every port."))
    rows.edit(pen, garrick.stats, "armour", "medium")

    world.write(
        pen,
        _("Saltmarket"),
        ("person", _("Harbourmaster Quill"),
         _("She has kept the tide tables of [[The drowned quarter|the drowned quarter]] for thirty years, though no "
           "ship has called there since the flood. She taught [[Maren]] to read a channel.\n\n"
           "> The sea keeps better books than I do."),
         _("She cut the bell rope on the night of the flood. See [[Who rings the bells]].")),
        ("place", _("The drowned quarter"),
         _("Nine streets under green water. At low tide the belfries stand clear, and ring with no wind."),
         _("A [[Bell warden]] waits in each belfry.")),
    )  # fmt: skip
    world.keep_a_journal(
        pen, maren, _("What we owe"), _("- [[Harbourmaster Quill]]: one boat\n- [[Oswin]]: an apology")
    )

    demo.start_session(pen)
    demo.prepare(
        pen,
        _("The bells wake"),
        (_("The harbourmaster's letter"), _("Come at **low tide**. Bring no iron, and *do not answer the bells*.")),
        (_("Who rings the bells"), _("The harbourmaster's drowned brother. He wants a funeral, not a war.")),
    )
    story.bring_in(pen, Foe(campaign=pen.campaign, name=_("Bell warden"), hit_dice=4, ac=5, attack_bonus=4), 2)
    story.keep_for_later(pen, pen.campaign.foes.all()[0])
    demo.roll(pen, maren, "wisdom", _("I sound the channel before we go in."))
    demo.roll(pen, garrick, "strength", _("I will lift the grate."))
    story.step_several(pen, party[:4], "xp", 3)
    godbound.new_day(pen)
    _downtime(pen, maren, oswin)
    sessions.end_session(pen)

    demo.start_session(pen)
    show_place(pen, _("The belfries"), _("At low tide the bell towers stand clear of the water."))
    story.step_several(pen, [garrick], "hp", -3)
    with demo.as_player(pen, linnet):
        hero.use_gift(pen, linnet.gifts.get())
    demo.roll(pen, linnet, "dexterity")
    demo.roll(pen, oswin, "charisma", _("We come to bury him, not to fight."))
