"""Two evenings of Polymorph, for the demo."""

from django.utils.translation import gettext as _

from sheets.dice import Dice
from sheets.models import Item
from sheets.records import rows
from sheets.records.journal import Pen
from table import demo, rolls, sessions, story
from table.play import Attempt
from table.polymorph.models import Hazard
from table.world import demo as world


def play_out(pen: Pen) -> None:
    personas = [
        ("4", _("Ilsa; Mage; Fire; Summoning")),
        ("8", _("Brann; Sellsword; Shield wall; Old scars")),
        ("6", _("Lark; Tracker; Keen eyes; Loyal hound")),
        ("10", _("Tam; Guard; Strong back; Herb lore")),
        ("6", _("Wren; Smuggler; Light fingers; Old maps")),
    ]
    questions = ("die", "name", "class_name", "feature1", "feature2")
    answers = [dict(zip(questions, (die, *who.split("; ")), strict=True)) for die, who in personas]
    ilsa, brann, lark, tam, _spare = demo.seat_party(pen, answers)
    rows.add(pen, Item(character=ilsa, name=_("Tallow candles"), quantity=5))
    rows.edit(pen, ilsa, "description", _("Talks to the lamp, and it answers."))

    world.write(
        pen,
        _("The barrow"),
        ("place", _("The lower hall"),
         _("Salt has grown over the benches like frost. [[Carved over the door|The words over the door]] are newer."),
         _("A [[Salt wight]] sleeps under the last bench. [[The third key]] lies in its hand.")),
        ("thing", _("The answering lamp"),
         _("[[Ilsa]] carries it. It burns blue when someone lies."),
         _("It lies too.")),
    )  # fmt: skip
    world.keep_a_journal(pen, brann, _("The way back"), _("Left, left, down. Do not rest in [[The lower hall]]."))

    demo.start_session(pen)
    demo.prepare(
        pen,
        _("The tide"),
        (_("Carved over the door"), _("*Take what you carried in.*\n\n- three keys\n- one of them is a lie")),
        (_("The third key"), _("It opens the sea gate, and floods the lower hall.")),
    )
    story.bring_in(pen, Hazard(campaign=pen.campaign, name=_("Salt wight")), 1)
    demo.roll(pen, lark, "physical", _("I will go down first."))
    rows.step(pen, pen.campaign.settings, "darkness", 5, _("the barrow door closes"))
    with demo.as_player(pen, ilsa):
        priced = rolls.roll_for(pen, ilsa, Attempt("mental", Dice("4")))
        rolls.answer(pen, priced, "price", True, _("The lamp learns her true name"))
    demo.roll(pen, brann, "conflict")
    demo.roll(pen, tam, "resistance")
    rows.step(pen, pen.campaign.settings, "darkness", -5, _("daylight at last"))
    sessions.end_session(pen)
    evening = pen.campaign.sessions.get()
    rows.edit(pen, evening, "recap", _("Four went into the barrow, and something came out with them."))
    rows.edit(pen, evening, "recap_shared", True)

    demo.start_session(pen)
    rows.step(pen, tam.stats, "danger", 1)
    demo.roll(pen, brann, "physical")
    demo.roll(pen, ilsa, "mental", _("What do the carvings say?"))
