"""Two evenings of Godbound, for the demo."""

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

# Name, places in the array, three Facts, weapon, Word, and a gift with its text and cost.
HEROES = [
    ("Maren", "021345", "Raised in a drowned city; Harbour pilot; Sworn to the Lantern Company", "medium",
     "Sea", "Call the tide", "The nearest water rises to where I point.", "scene"),
    ("Oswin", "451023", "Born on a pilgrim road; Temple healer; Last priest of a small god", "light",
     "Dawn", "First light", "Nothing that I look at can stay hidden.", "in_use"),
    ("Веснянка", "504231", "Дочь паромщика; Проводница караванов; Братство колодцев", "light",
     "Река", "Брод", "Любая река мне по колено.", "scene"),
    ("Ратибор", "130452", "Сирота пограничной войны; Странствующий кузнец; Гильдия солеваров", "heavy",
     "Огонь", "Горн в груди", "Железо гнётся в моих руках.", "scene"),
    ("Sable", "345102", "Child of the high pastures; Court astronomer; Agent of the river guilds", "light",
     "Night", "Step between stars", "I leave one shadow and come out of another.", "scene"),
]  # fmt: skip


def _downtime(pen: Pen, maren: Character, oswin: Character) -> None:
    company = factions.found(pen, "The Lantern Company", power=2, dominion=3, goal="Light the harbour again")
    rows.add(pen, FactionFeature(faction=company, name="Pilots who know every channel"))
    rows.add(pen, FactionProblem(faction=company, name="In debt to the salt guild", points=2))
    factions.set_patron(pen, company, maren)
    rows.edit(pen, company.note, "shared", True)
    rows.edit(pen, company, "revealed", True)
    rows.edit(pen, maren.stats, "cult_income", 2)
    ringers = factions.found(pen, "The Bell-ringers", goal="Wake the last bell")
    rows.add(pen, FactionProblem(faction=ringers, name="Afraid of iron"))
    projects.new_month(pen, 1, Audience.PUBLIC)
    with demo.as_player(pen, oswin):
        projects.contribute(pen, oswin, maren.projects.get(), "influence", 1, Audience.PUBLIC)


def play_out(pen: Pen) -> None:
    kinds = ("origin", "profession", "affiliation")
    answers = [
        {"name": name, **dict(zip((*ATTRIBUTES, *kinds), (*places, *facts.split("; ")), strict=True))}
        for name, places, facts, *_rest in HEROES
    ]
    party = demo.seat_party(pen, answers)
    for character, (*_answers, weapon, word, gift, text, cost) in zip(party, HEROES, strict=True):
        hero.add_weapon(pen, character, weapon)
        rows.add(pen, Word(character=character, name=word))
        rows.add(pen, Gift(character=character, name=gift, word=word, text=text, cost=cost))
    maren, oswin, vesnyanka, ratibor, _spare = party
    rows.add(pen, Gift(character=maren, name="Skin of the seal", word="Sea", protects="hardiness"))
    rows.add(pen, Item(character=maren, name="Brass sounding line"))
    rows.add(pen, Project(character=maren, name="Raise the drowned quarter", scope=2, difficulty=2, influence=1))
    rows.edit(pen, maren, "description", "Salt in her hair, and a debt in every port.")
    rows.edit(pen, ratibor.stats, "armour", "medium")

    world.write(
        pen,
        "Saltmarket",
        ("person", "Harbourmaster Quill",
         "She has kept the tide tables of [[The drowned quarter|the drowned quarter]] for thirty years, though no "
         "ship has called there since the flood. She taught [[Maren]] to read a channel.\n\n"
         "> The sea keeps better books than I do.",
         "She cut the bell rope on the night of the flood. See [[Who rings the bells]]."),
        ("place", "The drowned quarter",
         "Nine streets under green water. At low tide the belfries stand clear, and ring with no wind.",
         "A [[Bell warden]] waits in each belfry."),
    )  # fmt: skip
    world.keep_a_journal(pen, maren, "What we owe", "- [[Harbourmaster Quill]]: one boat\n- [[Oswin]]: an apology")

    demo.start_session(pen)
    demo.prepare(
        pen,
        "The bells wake",
        ("The harbourmaster's letter", "Come at **low tide**. Bring no iron, and *do not answer the bells*."),
        ("Who rings the bells", "The harbourmaster's drowned brother. He wants a funeral, not a war."),
    )
    story.bring_in(pen, Foe(campaign=pen.campaign, name="Bell warden", hit_dice=4, ac=5, attack_bonus=4), 2)
    story.keep_for_later(pen, pen.campaign.foes.all()[0])
    demo.roll(pen, maren, "wisdom", "I sound the channel before we go in.")
    demo.roll(pen, ratibor, "strength", "Я подниму решётку.")
    story.step_several(pen, party[:4], "xp", 3)
    godbound.new_day(pen)
    _downtime(pen, maren, oswin)
    sessions.end_session(pen)

    demo.start_session(pen)
    show_place(pen, "The drowned quarter", "At low tide the bell towers stand clear of the water.")
    story.step_several(pen, [ratibor], "hp", -3)
    with demo.as_player(pen, vesnyanka):
        hero.use_gift(pen, vesnyanka.gifts.get())
    demo.roll(pen, vesnyanka, "dexterity")
    demo.roll(pen, oswin, "charisma", "We come to bury him, not to fight.")
