"""The five Polymorph games. Each is the basic one with other words and pieces."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from sheets.models.game import Covers, Game, Piece
from sheets.polymorph.suggestions import SUGGESTIONS
from sheets.polymorph.words import CONDITIONS
from sheets.terms import USUAL, Forms, Term, declined, phrase_lazy

_PEOPLE = pgettext_lazy("a group of terms", "People")
_ROLES, _ACTIONS, _EXTRA = _("Roles"), _("Actions"), _("Extra pieces")
_WORLD = pgettext_lazy("whose state the tier is", "Mood")

_TERMS = {
    "gm": replace(USUAL["gm"], group=_PEOPLE),
    "character": replace(USUAL["character"], group=_PEOPLE),
    "characters": replace(USUAL["characters"], group=_PEOPLE),
    "faction": replace(USUAL["faction"], group=_PEOPLE),
    "factions": replace(USUAL["factions"], group=_PEOPLE),
    "competence": Term(_("Competence"), _("a 1 succeeds too"), _PEOPLE),
    "class": Term(_("Class"), _("what you are"), _PEOPLE),
    "classes": Term(_("Classes"), group=_PEOPLE),
    "feature": Term(_("Feature"), _("what sets you apart"), _PEOPLE),
    "features": Term(_("Features"), group=_PEOPLE),
    "d4": Term(_("Expert"), _("knows the most, and bears the least"), _ROLES),
    "d6": Term(_("Generalist"), _("quick, and fair at everything"), _ROLES),
    "d8": Term(_("Fighter"), _("at home in a clash"), _ROLES),
    "d10": Term(_("Tank"), _("outlasts everyone"), _ROLES),
    "mental": Term(_("Mental"), _("recalling, persuading, planning"), _ACTIONS),
    "physical": Term(_("Physical"), _("chases, stealth, agility"), _ACTIONS),
    "conflict": Term(_("Conflict"), _("a fight, or any open clash"), _ACTIONS),
    "resistance": Term(_("Resistance"), _("bearing pain, fatigue and pressure"), _ACTIONS),
    "darkness": Term(_("Darkness"), _("one counter for the whole table"), _WORLD),
    "bright": Term(_("Bright"), _("fortune is with you"), _WORLD),
    "twilight": Term(_("Twilight"), _("nothing comes free"), _WORLD),
    "grim": Term(_("Grim"), _("luck has run out"), _WORLD),
    "top_face": Term(_("Top face"), _("the largest number on your die"), _WORLD),
    "price": Term(_("Price"), _("something lost or gone wrong in the story"), _WORLD),
    "danger": Term(
        _("Danger"), _("failing a dangerous action adds 1; then roll more than it, or face consequences"), _EXTRA
    ),
    "dangerous": Term(_("Dangerous"), group=_EXTRA, piece="danger"),
    **{
        key: Term(name, about, _EXTRA, key)
        for key, (name, about) in {
            "hearts": (_("Hearts"), _("how much you can bear")),
            "stars": (_("Stars"), _("a reserve for magic and feats")),
            "star": (_("Star"), _("your one lucky break")),
            "treasure": (_("Treasure"), _("what the party has to spend")),
            "effect": (_("Effect"), _("how hard you hit")),
            "chaos": (_("Chaos"), _("sheer luck")),
            "door": (_("Death's Door"), _("to survive when you fall")),
            "healing": (pgettext_lazy("of Mazes", "Healing"), _("to get back up")),
        }.items()
    },
    **{
        key: Term(name, group=_EXTRA, piece="treasure")
        for key, name in {"skint": _("Skint"), "flush": _("Flush"), "encumbered": _("Encumbered")}.items()
    },
    "critical": Term(_("Critical success"), group=_EXTRA, piece="criticals", english="Critical"),
    "fumble": Term(_("Fumble"), group=_EXTRA, piece="criticals"),
    "ship": Term(_("Ship"), group=_EXTRA, piece="ship"),
    "aspect": Term(_("Aspect"), _("how you tend to solve problems"), _EXTRA, "aspect"),
    "sword": Term(_("Sword"), group=_EXTRA, piece="aspect"),
    "shadow": Term(_("Shadow"), group=_EXTRA, piece="aspect"),
    "sorcery": Term(_("Sorcery"), group=_EXTRA, piece="aspect"),
    **{
        key: Term(name, group=_EXTRA, piece="conditions")
        for key, name in zip(CONDITIONS, (_("Stressed"), _("Tired"), _("Hurt"), _("Marked"), _("Wounded")), strict=True)
    },
}  # fmt: skip

_FORMS = {
    "class": declined("m", "класс, класса, классу, класс, классом, классе"),
    "classes": declined("pl", "классы, классов, классам, классы, классами, классах"),
    "feature": declined("f", "особенность, особенности, особенности, особенность, особенностью, особенности"),
    "features": declined("pl", "особенности, особенностей, особенностям, особенности, особенностями, особенностях"),
    "darkness": declined("f", "Тьма, Тьмы, Тьме, Тьму, Тьмой, Тьме"),
    "top_face": declined("f", "высшая грань, высшей грани, высшей грани, высшую грань, высшей гранью, высшей грани"),
    "price": declined("f", "цена, цены, цене, цену, ценой, цене"),
    "danger": declined("f", "Опасность, Опасности, Опасности, Опасность, Опасностью, Опасности"),
    "hearts": declined("pl", "Сердца, Сердец, Сердцам, Сердца, Сердцами, Сердцах"),
    "stars": declined("pl", "Звёзды, Звёзд, Звёздам, Звёзды, Звёздами, Звёздах"),
    "star": declined("f", "Звезда, Звезды, Звезде, Звезду, Звездой, Звезде"),
    "treasure": declined("pl", "Сокровища, Сокровищ, Сокровищам, Сокровища, Сокровищами, Сокровищах"),
    "aspect": declined("m", "аспект, аспекта, аспекту, аспект, аспектом, аспекте"),
    "critical": declined(
        "m",
        "критический успех, критического успеха, критическому успеху, критический успех, критическим успехом, "
        "критическом успехе",
    ),
    "fumble": declined(
        "m",
        "критический провал, критического провала, критическому провалу, критический провал, критическим провалом, "
        "критическом провале",
    ),
    "ship": declined("m", "корабль, корабля, кораблю, корабль, кораблём, корабле"),
}
_LOWER_CASE = ("class", "classes", "feature", "features", "top_face", "price", "aspect", "ship")
TERMS = _TERMS | {
    key: replace(_TERMS[key], forms=forms, english=key.replace("_", " ") if key in _LOWER_CASE else _TERMS[key].english)
    for key, forms in _FORMS.items()
}

PIECES = {
    "danger": Piece(
        phrase_lazy("[Danger]"),
        _("A personal counter that failed dangerous actions raise."),
        Covers(fields=("persona.danger",), rolls=("danger",)),
        switch="danger_track",
    ),
    "hearts": Piece(
        phrase_lazy("[Hearts]"),
        _("Health by role, and numbers for hazards."),
        Covers(fields=("persona.hearts", "persona.hearts_bonus")),
    ),
    "stars": Piece(
        phrase_lazy("[Stars]"),
        _("Points to spend, by role. A rest refills them."),
        Covers(fields=("persona.stars", "persona.stars_bonus")),
    ),
    "star": Piece(
        phrase_lazy("[Star]"), _("One point that turns a failure into a success."), Covers(fields=("persona.star",))
    ),
    "treasure": Piece(
        phrase_lazy("[Treasure]"), _("The party's shared purse."), Covers(fields=("polymorphsettings.treasure",))
    ),
    "aspect": Piece(
        phrase_lazy("[Aspect]"), _("One of three ways to solve problems."), Covers(fields=("persona.aspect",))
    ),
    "third_feature": Piece(
        phrase_lazy(_("A third [feature]")), phrase_lazy(_("A new [character] has three, not two."))
    ),
    "effect": Piece(phrase_lazy("[Effect]"), _("A roll for an amount."), Covers(rolls=("effect",))),
    "chaos": Piece(phrase_lazy("[Chaos]"), _("A roll of pure luck."), Covers(rolls=("chaos",))),
    "door": Piece(phrase_lazy("[Door]"), _("A roll to survive."), Covers(rolls=("door",))),
    "healing": Piece(phrase_lazy("[Healing]"), _("A roll to recover."), Covers(rolls=("healing",))),
    "conditions": Piece(
        _("Conditions"),
        _("States that hinder rolls."),
        Covers(fields=tuple(f"persona.{key}" for key in CONDITIONS)),
    ),
    "criticals": Piece(
        phrase_lazy(_("[Critical] and [fumble]")), _("Two dice may bring a greater success, or a worse failure.")
    ),
    "ship": Piece(phrase_lazy(_("The crew's [ship]")), _("A sheet that the whole party shares.")),
}

BASIC = Game(_("Basic"), TERMS, PIECES, frozenset({"danger"}), SUGGESTIONS["basic"])


def _game(name: str, pieces: str, suggestions: dict[str, Any], **words: Any) -> Game:
    """A word is a name, or a name and its forms."""
    terms = dict(TERMS)
    for key, word in words.items():
        word, forms = word if isinstance(word, tuple) else (word, None)
        terms[key] = replace(terms[key], name=word, forms=forms, english="")
    return replace(BASIC, name=name, terms=terms, on=frozenset(pieces.split()), suggestions=suggestions)


def _of(what: str, cases: str) -> Forms:
    return declined("m", ", ".join(f"{case} {what}" for case in cases.split(", ")))


_EDGE = _("Edge"), declined("m", "Козырь, Козыря, Козырю, Козырь, Козырем, Козыре")
_EDGES = _("Edges"), declined("pl", "Козыри, Козырей, Козырям, Козыри, Козырями, Козырях")
_CROWN = _("Crown"), declined("f", "Корона, Короны, Короне, Корону, Короной, Короне")
_ULTIMATE = _("Ultimate"), declined("m", "Максимум, Максимума, Максимуму, Максимум, Максимумом, Максимуме")
_CONTROLLER = _("Maze Controller"), _of("лабиринта", "Хозяин, Хозяина, Хозяину, Хозяина, Хозяином, Хозяине")
_MANAGER = (
    _("Project Manager"),
    _of("проекта", "Руководитель, Руководителя, Руководителю, Руководителя, Руководителем, Руководителе"),
)

GAMES = {
    "basic": BASIC,
    "mazes": _game(
        "Mazes", "hearts stars treasure aspect third_feature effect chaos door healing conditions criticals",
        SUGGESTIONS["mazes"],
        d4=_("Paragon"), d6=_("Vanguard"), d10=_("Sentinel"),
        mental=_("Books"), physical=_("Boots"), conflict=_("Blades"), resistance=_("Bones"),
        competence=_("Key"), top_face=_CROWN, twilight=_("Torchlit"), grim=_("Bleak"),
        feature=_EDGE, features=_EDGES, gm=_CONTROLLER,
    ),
    "rebel_scum": _game(
        "Rebel Scum", "danger star ship", SUGGESTIONS["rebel_scum"],
        d6=_("Vanguard"), mental=_("Intel"), physical=_("Move"), conflict=_("Blaster"), resistance=_("Might"),
        competence=_("Key"), top_face=_ULTIMATE, feature=_EDGE, features=_EDGES,
    ),
    "excellents": _game(
        "The Excellents", "danger", SUGGESTIONS["excellents"],
        d4=_("Magical"), d6=_("Brainy"), d8=_("Charming"), d10=_("Tough"),
        mental=_("Books"), physical=_("Shoes"), conflict=_("Sword"), resistance=_("Heart"),
    ),
    "business_wizards": _game("Business Wizards", "danger", SUGGESTIONS["business_wizards"], gm=_MANAGER),
}  # fmt: skip

_BLURBS = {
    "basic": _("any setting, with the fewest rules"),
    "mazes": _("fantasy, underground and by torchlight"),
    "rebel_scum": _("space rebels with one ship"),
    "excellents": _("princesses who play in a band"),
    "business_wizards": _("wizards with office jobs"),
}
GAMES = {key: replace(game, blurb=_BLURBS[key]) for key, game in GAMES.items()}
