"""Two evenings of Polymorph, for the demo."""

from sheets.dice import Dice
from sheets.models import Item
from sheets.records import rows
from sheets.records.journal import Pen
from table import demo, rolls, sessions, story
from table.play import Attempt
from table.polymorph.models import Hazard
from table.world import demo as world

PERSONAS = [
    ("Ilsa", "4", "Mage", "Fire", "Summoning"),
    ("Brann", "8", "Sellsword", "Shield wall", "Old scars"),
    ("Лада", "6", "Следопыт", "Зоркий глаз", "Верный пёс"),
    ("Тихон", "10", "Страж", "Крепкая спина", "Знахарство"),
    ("Wren", "6", "Smuggler", "Light fingers", "Old maps"),
]


def play_out(pen: Pen) -> None:
    questions = ("name", "die", "class_name", "feature1", "feature2")
    answers = [dict(zip(questions, each, strict=True)) for each in PERSONAS]
    ilsa, brann, lada, tikhon, _spare = demo.seat_party(pen, answers)
    rows.add(pen, Item(character=ilsa, name="Tallow candles", quantity=5))
    rows.edit(pen, ilsa, "description", "Talks to the lamp, and it answers.")

    world.write(
        pen,
        "The barrow",
        ("place", "The lower hall",
         "Salt has grown over the benches like frost. [[Carved over the door|The words over the door]] are newer.",
         "A [[Salt wight]] sleeps under the last bench. [[The third key]] lies in its hand."),
        ("thing", "The answering lamp", "[[Ilsa]] carries it. It burns blue when someone lies.", "It lies too."),
    )  # fmt: skip
    world.keep_a_journal(pen, brann, "The way back", "Left, left, down. Do not rest in [[The lower hall]].")

    demo.start_session(pen)
    demo.prepare(
        pen,
        "The tide",
        ("Carved over the door", "*Take what you carried in.*\n\n- three keys\n- one of them is a lie"),
        ("The third key", "It opens the sea gate, and floods the lower hall."),
    )
    story.bring_in(pen, Hazard(campaign=pen.campaign, name="Salt wight"), 1)
    demo.roll(pen, lada, "physical", "Я спущусь первой.")
    rows.step(pen, pen.campaign.settings, "darkness", 5, "the barrow door closes")
    with demo.as_player(pen, ilsa):
        priced = rolls.roll_for(pen, ilsa, Attempt("mental", Dice("4")))
        rolls.answer(pen, priced, "price", True, "The lamp learns her true name")
    demo.roll(pen, brann, "conflict")
    demo.roll(pen, tikhon, "resistance")
    rows.step(pen, pen.campaign.settings, "darkness", -5, "daylight at last")
    sessions.end_session(pen)
    rows.edit(pen, pen.campaign.sessions.get(), "recap", "Four went into the barrow, and something came out with them.")

    demo.start_session(pen)
    rows.step(pen, tikhon.stats, "danger", 1)
    demo.roll(pen, brann, "physical")
    demo.roll(pen, ilsa, "mental", "What do the carvings say?")
