"""The five Polymorph games. Each is the basic one with other words and pieces."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from sheets.models.game import NAMES, Game, Piece, Term
from sheets.polymorph.words import ASPECTS, CONDITIONS

_PEOPLE, _ROLES, _ACTIONS, _WORLD, _EXTRA = _("People"), _("Roles"), _("Actions"), _("World"), _("Extra pieces")

TERMS = {
    "gm": Term(pgettext_lazy("Polymorph", "GM"), group=_PEOPLE),
    "character": Term(_("Character"), group=_PEOPLE, also=(_("Hero"),)),
    "characters": Term(_("Characters"), group=_PEOPLE),
    "competence": Term(_("Competence"), _("a 1 succeeds too"), _PEOPLE),
    "class": Term(_("Class"), _("what you are"), _PEOPLE),
    "classes": Term(_("Classes"), group=_PEOPLE),
    "feature": Term(_("Feature"), _("what sets you apart"), _PEOPLE),
    "features": Term(_("Features"), group=_PEOPLE),
    "d4": Term(_("Expert"), _("knows the most, and bears the least"), _ROLES),
    "d6": Term(_("Generalist"), _("quick, and fair at everything"), _ROLES),
    "d8": Term(_("Fighter"), _("at home in a clash"), _ROLES),
    "d10": Term(_("Tank"), _("outlasts everyone"), _ROLES),
    "mental": Term(_("Mental"), _("recalling, negotiating, planning"), _ACTIONS),
    "physical": Term(_("Physical"), _("chases, stealth, agility"), _ACTIONS),
    "conflict": Term(_("Conflict"), _("a fight, or whatever this game's conflicts are"), _ACTIONS),
    "resistance": Term(_("Resistance"), _("bearing pain, fatigue and pressure"), _ACTIONS),
    "darkness": Term(_("Darkness"), _("one counter for the whole table"), _WORLD),
    "bright": Term(_("Bright"), _("fortune is with you"), _WORLD),
    "twilight": Term(_("Twilight"), _("nothing comes free"), _WORLD),
    "grim": Term(_("Grim"), _("luck has run out"), _WORLD),
    "top_face": Term(_("Top face"), group=_WORLD),
    "price": Term(_("Price"), group=_WORLD),
    "danger": Term(
        _("Danger"), _("failing a dangerous action adds 1; then roll more than it, or face consequences"), _EXTRA
    ),
    **{
        key: Term(name, group=_EXTRA, piece=key)
        for key, name in {
            "hearts": _("Hearts"), "stars": _("Stars"), "star": _("Star"), "treasure": _("Treasure"),
            "effect": _("Effect"), "chaos": _("Chaos"), "door": _("Death's Door"),
            "healing": pgettext_lazy("of Mazes", "Healing"),
        }.items()
    },
    "aspect": Term(_("Aspect"), _("how you tend to solve problems"), _EXTRA, "aspect"),
    **{key: Term(name, group=_EXTRA, piece="aspect") for key, name in ASPECTS.items()},
    **{key: Term(name, group=_EXTRA, piece="conditions") for key, name in CONDITIONS.items()},
}  # fmt: skip

PIECES = {
    "danger": Piece(
        _("Danger"),
        _("A personal counter that failed dangerous actions raise."),
        "persona.danger roll:danger step:danger",
        switch="danger_track",
    ),
    "hearts": Piece(
        _("Hearts"), _("Health by role, and numbers for hazards."), "persona.hearts persona.hearts_bonus step:hearts"
    ),
    "stars": Piece(_("Stars"), _("Points to spend, by role. A rest refills them."), "persona.stars step:stars"),
    "star": Piece(_("Star"), _("One point that turns a failure into a success."), "persona.star step:star"),
    "treasure": Piece(_("Treasure"), _("The party's shared purse."), "polymorphsettings.treasure"),
    "aspect": Piece(_("Aspect"), _("One of three ways to solve problems."), "persona.aspect"),
    "third_feature": Piece(_("A third feature"), _("A new character has three, not two.")),
    "effect": Piece(_("Effect"), _("A roll for an amount."), "roll:effect"),
    "chaos": Piece(_("Chaos"), _("A roll of pure luck."), "roll:chaos"),
    "door": Piece(_("Death's Door"), _("A roll to survive."), "roll:door"),
    "healing": Piece(pgettext_lazy("of Mazes", "Healing"), _("A roll to recover."), "roll:healing"),
    "conditions": Piece(
        _("Conditions"),
        _("States that hinder rolls."),
        " ".join(f"persona.{key}" for key in CONDITIONS),
    ),
    "criticals": Piece(_("Critical and Fumble"), _("Two dice may bring a greater success, or a worse failure.")),
    "ship": Piece(_("The crew's ship"), _("A sheet that the whole party shares.")),
}

BASIC = Game(
    _("Basic"),
    TERMS,
    PIECES,
    frozenset({"danger"}),
    {
        "names": NAMES,
        "class": _("Scout; Scholar; Duellist; Smuggler; Healer; Mage; Tinker; Knight"),
        "feature": _("Keen eyes; Silver tongue; Old maps; Light fingers; Iron stomach; Herb lore; Fire; Loyal hound"),
    },
)


def _game(name: str, pieces: str, **words: object) -> Game:
    renamed = BASIC.changed({"name": name, "terms": {key: {"name": word} for key, word in words.items()}})
    return replace(renamed, on=frozenset(pieces.split()))


GAMES = {
    "basic": BASIC,
    "mazes": _game(
        "Mazes", "hearts stars treasure aspect third_feature effect chaos door healing conditions criticals",
        d4=_("Paragon"), d6=_("Vanguard"), d10=_("Sentinel"),
        mental=_("Books"), physical=_("Boots"), conflict=_("Blades"), resistance=_("Bones"),
        competence=_("Key"), top_face=_("Crown"), twilight=_("Torchlit"), grim=_("Bleak"),
        feature=_("Edge"), gm=_("Maze Controller"),
    ),
    "rebel_scum": _game(
        "Rebel Scum", "danger star ship",
        d6=_("Vanguard"), mental=_("Intel"), physical=_("Move"), conflict=_("Blaster"), resistance=_("Might"),
        competence=_("Key"), top_face=_("Ultimate"), feature=_("Edge"),
    ),
    "excellents": _game(
        "The Excellents", "danger",
        d4=_("Magical"), d6=_("Brainy"), d8=_("Charming"), d10=_("Tough"),
        mental=_("Books"), physical=_("Shoes"), conflict=_("Sword"), resistance=_("Heart"),
    ),
    "business_wizards": _game("Business Wizards", "danger", gm=_("Project Manager")),
}  # fmt: skip
