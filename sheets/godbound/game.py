"""Godbound as a game: every term that a GM may rename, and every piece that may be switched off."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from sheets.models.game import NAMES, Covers, Game, Piece
from sheets.terms import USUAL, Term, declined, phrase_lazy

_PEOPLE = pgettext_lazy("a group of terms", "People")
_PAST, _POWERS, _WORLD = _("The past"), _("Powers"), _("Changing the world")
_ATTRIBUTES, _SAVES = _("Attributes"), _("Saves")
_FIGHTS, _GROWTH, _FACTIONS = _("Combat numbers"), pgettext_lazy("a group of terms", "Growth"), _("Factions")

_TERMS = {
    "gm": Term(pgettext_lazy("Godbound", "GM"), group=_PEOPLE),
    "character": replace(USUAL["character"], name=_("Hero"), group=_PEOPLE),
    "characters": replace(USUAL["characters"], group=_PEOPLE),
    "strength": Term(_("Strength"), _("force"), _ATTRIBUTES),
    "dexterity": Term(_("Dexterity"), _("precision, balance, acrobatics"), _ATTRIBUTES),
    "constitution": Term(_("Constitution"), _("bearing strain, poison and fatigue"), _ATTRIBUTES),
    "wisdom": Term(_("Wisdom"), _("noticing, intuition, reading people"), _ATTRIBUTES),
    "intelligence": Term(_("Intelligence"), _("knowledge, logic, memory"), _ATTRIBUTES),
    "charisma": Term(_("Charisma"), _("persuading, inspiring, lying"), _ATTRIBUTES),
    "hardiness": Term(_("Hardiness"), _("poison, disease, transformation"), _SAVES),
    "evasion": Term(_("Evasion"), _("blasts, traps, anything to dodge"), _SAVES),
    "spirit": Term(_("Spirit"), _("spells, curses, mind control"), _SAVES),
    "fact": Term(_("Fact"), group=_PAST),
    "facts": Term(_("Facts"), _("+4 to a check that one fits"), _PAST),
    "origin": Term(_("Origin"), _("where you come from; it gives you a language and a culture"), _PAST),
    "profession": Term(_("Profession"), _("how you made your living"), _PAST),
    "affiliation": Term(_("Affiliation"), _("the pantheon, cult, company or state that you belong to"), _PAST),
    "essence": Term(
        _("Essence"), _("A point comes back when it is released, or when its scene or day ends."), _POWERS, "essence"
    ),
    "miracle": Term(_("Miracle"), _("a wonder that you invent on the spot"), _POWERS, "essence"),
    "word": Term(_("Word"), group=_POWERS, piece="gifts"),
    "words": Term(_("Words"), _("what you rule"), _POWERS, "gifts"),
    "gift": Term(_("Gift"), group=_POWERS, piece="gifts"),
    "gifts": Term(_("Gifts"), _("your divine powers"), _POWERS, "gifts"),
    "fray": Term(_("Fray die"), _("free damage to a weak foe"), _POWERS, "combat"),
    "artifact": Term(_("Artifact"), group=_POWERS, piece="gifts"),
    "artifacts": Term(_("Artifacts"), group=_POWERS, piece="gifts"),
    "hp": Term(_("HP"), group=_FIGHTS, piece="combat", english="hit points"),
    "spare_hp": Term(_("Spare HP"), group=_FIGHTS, piece="combat", english="spare hit points"),
    "fury": Term(_("Divine Fury"), group=_FIGHTS, piece="combat"),
    "morale": Term(_("Morale"), group=_FIGHTS, piece="combat"),
    "level": Term(_("Level"), group=_GROWTH),
    "levels": Term(_("Levels"), group=_GROWTH),
    "xp": Term(_("XP"), group=_GROWTH, piece="levels"),
    "project": Term(_("Project"), group=_WORLD, piece="projects"),
    "projects": Term(_("Projects"), group=_WORLD, piece="projects"),
    "influence": Term(
        _("Influence"), phrase_lazy(_("put into a [project], and can be taken back")), _WORLD, "projects"
    ),
    "dominion": Term(_("Dominion"), _("awarded in play, and spent for good"), _WORLD, "projects"),
    "cult": Term(_("Cult"), group=_WORLD, piece="projects"),
    "faction": replace(USUAL["faction"], group=_FACTIONS),  # A kind of page, even where factions have no turns.
    "factions": replace(USUAL["factions"], group=_FACTIONS),
    "faction_power": Term(pgettext_lazy("of a faction", "Power"), group=_FACTIONS, piece="factions"),
    "cohesion": Term(_("Cohesion"), group=_FACTIONS, piece="factions"),
    "faction_feature": Term(pgettext_lazy("of a faction", "Feature"), group=_FACTIONS, piece="factions"),
    "faction_features": Term(pgettext_lazy("of a faction", "Features"), group=_FACTIONS, piece="factions"),
    "problem": Term(_("Problem"), group=_FACTIONS, piece="factions"),
    "problems": Term(_("Problems"), group=_FACTIONS, piece="factions"),
    "trouble": Term(_("Trouble"), group=_FACTIONS, piece="factions"),
}

_FORMS = {
    "gm": declined("m", "рассказчик, рассказчика, рассказчику, рассказчика, рассказчиком, рассказчике"),
    "strength": declined("f", "Сила, Силы, Силе, Силу, Силой, Силе"),
    "dexterity": declined("f", "Ловкость, Ловкости, Ловкости, Ловкость, Ловкостью, Ловкости"),
    "constitution": declined(
        "f", "Выносливость, Выносливости, Выносливости, Выносливость, Выносливостью, Выносливости"
    ),
    "wisdom": declined("f", "Мудрость, Мудрости, Мудрости, Мудрость, Мудростью, Мудрости"),
    "intelligence": declined("m", "Интеллект, Интеллекта, Интеллекту, Интеллект, Интеллектом, Интеллекте"),
    "charisma": declined("f", "Харизма, Харизмы, Харизме, Харизму, Харизмой, Харизме"),
    "hardiness": declined("f", "Стойкость, Стойкости, Стойкости, Стойкость, Стойкостью, Стойкости"),
    "evasion": declined("n", "Уклонение, Уклонения, Уклонению, Уклонение, Уклонением, Уклонении"),
    "spirit": declined("f", "Воля, Воли, Воле, Волю, Волей, Воле"),
    "fact": declined("m", "Факт, Факта, Факту, Факт, Фактом, Факте"),
    "facts": declined("pl", "Факты, Фактов, Фактам, Факты, Фактами, Фактах"),
    "origin": declined(
        "n", "происхождение, происхождения, происхождению, происхождение, происхождением, происхождении"
    ),
    "profession": declined("f", "профессия, профессии, профессии, профессию, профессией, профессии"),
    "affiliation": declined(
        "f", "принадлежность, принадлежности, принадлежности, принадлежность, принадлежностью, принадлежности"
    ),
    "essence": declined("f", "Эссенция, Эссенции, Эссенции, Эссенцию, Эссенцией, Эссенции"),
    "miracle": declined("n", "чудо, чуда, чуду, чудо, чудом, чуде"),
    "word": declined("n", "Слово, Слова, Слову, Слово, Словом, Слове"),
    "words": declined("pl", "Слова, Слов, Словам, Слова, Словами, Словах"),
    "gift": declined("m", "Дар, Дара, Дару, Дар, Даром, Даре"),
    "gifts": declined("pl", "Дары, Даров, Дарам, Дары, Дарами, Дарах"),
    "fray": declined("f", "Кость схватки, Кости схватки, Кости схватки, Кость схватки, Костью схватки, Кости схватки"),
    "influence": declined("n", "Влияние, Влияния, Влиянию, Влияние, Влиянием, Влиянии"),
    "dominion": declined("n", "Владычество, Владычества, Владычеству, Владычество, Владычеством, Владычестве"),
    "artifact": declined("m", "артефакт, артефакта, артефакту, артефакт, артефактом, артефакте"),
    "artifacts": declined("pl", "артефакты, артефактов, артефактам, артефакты, артефактами, артефактах"),
    "hp": declined("pl", "хиты, хитов, хитам, хиты, хитами, хитах"),
    "spare_hp": declined(
        "pl", "временные хиты, временных хитов, временным хитам, временные хиты, временными хитами, временных хитах"
    ),
    "fury": declined(
        "f",
        "Божественная ярость, Божественной ярости, Божественной ярости, Божественную ярость, Божественной яростью, "
        "Божественной ярости",
    ),
    "morale": declined("f", "Мораль, Морали, Морали, Мораль, Моралью, Морали"),
    "level": declined("m", "уровень, уровня, уровню, уровень, уровнем, уровне"),
    "levels": declined("pl", "уровни, уровней, уровням, уровни, уровнями, уровнях"),
    "xp": declined("m", "опыт, опыта, опыту, опыт, опытом, опыте"),
    "project": declined("m", "проект, проекта, проекту, проект, проектом, проекте"),
    "projects": declined("pl", "проекты, проектов, проектам, проекты, проектами, проектах"),
    "cult": declined("m", "культ, культа, культу, культ, культом, культе"),
    "faction_power": declined("n", "Могущество, Могущества, Могуществу, Могущество, Могуществом, Могуществе"),
    "cohesion": declined("f", "Сплочённость, Сплочённости, Сплочённости, Сплочённость, Сплочённостью, Сплочённости"),
    "faction_feature": declined("f", "Особенность, Особенности, Особенности, Особенность, Особенностью, Особенности"),
    "faction_features": declined(
        "pl", "Особенности, Особенностей, Особенностям, Особенности, Особенностями, Особенностях"
    ),
    "problem": declined("f", "Проблема, Проблемы, Проблеме, Проблему, Проблемой, Проблеме"),
    "problems": declined("pl", "Проблемы, Проблем, Проблемам, Проблемы, Проблемами, Проблемах"),
    "trouble": declined(
        "pl", "Неприятности, Неприятностей, Неприятностям, Неприятности, Неприятностями, Неприятностях"
    ),
}
_LOWER_CASE = (
    "origin", "profession", "affiliation", "miracle", "gift", "gifts", "artifact", "artifacts", "level", "levels",
    "project", "projects", "cult",
)  # fmt: skip
TERMS = _TERMS | {
    key: replace(_TERMS[key], forms=forms, english=key if key in _LOWER_CASE else _TERMS[key].english)
    for key, forms in _FORMS.items()
}

PIECES = {
    "combat": Piece(
        _("Combat numbers"),
        phrase_lazy(_("[Hp], armour, weapons, foes and rounds.")),
        Covers(
            routes=(
                "add_weapon", "begin_fury", "end_fury", "set_round", "roll_for_foe", "add_opponents", "harm", "defend",
                "use_foe_power", "add_to_foe", "overflow", "bring_from_bestiary", "bring_encounter", "add_to_encounter",
                "keep_opponent", "reveal_opponents", "defend_target", "protect_target", "bring_character",
                "use_sheet_power", "waive_target",
            ),
            kinds=("weapon", "libraryweapon", "foe", "encounter", "foeattack", "foepower", "foesquad", "stashedweapon"),
            fields=(
                "hero.hp", "hero.hp_bonus", "hero.armour", "hero.shield", "hero.ac_bonus", "hero.attack_bonus",
                "hero.fray_dice", "hero.acted", "hero.fury_rounds", "hero.helpless_rounds", "hero.spare_hp",
                "hero.immune_to", "hero.weak_to", "hero.resists", "hero.reduction",
            ),
            rolls=("attack", "damage", "fray"),
        ),
    ),
    "essence": Piece(
        phrase_lazy("[Essence]"),
        phrase_lazy(
            _("Points that are committed to powers and saves, or to work a [miracle]. Without it, powers cost nothing.")
        ),
        Covers(
            routes=("commit", "release", "miracle", "rescue", "rescue_target"),
            kinds=("commitment",),
            fields=("hero.essence_bonus",),
        ),
    ),
    "gifts": Piece(
        phrase_lazy(_("[Words] and [gifts]")),
        phrase_lazy(_("Powers, the points that buy them, and [artifacts].")),
        Covers(
            routes=("use_gift",),
            kinds=("word", "gift", "artifact", "libraryword", "librarypower", "libraryartifact", "stashedartifact"),
            fields=("hero.gift_points_bonus",),
        ),
    ),
    "projects": Piece(
        phrase_lazy("[Projects]"),
        phrase_lazy(_("Lasting changes to the world, paid for with [influence] and [dominion].")),
        Covers(
            routes=("contribute", "withdraw_influence"),
            kinds=("project", "libraryproject"),
            fields=(
                "hero.dominion", "hero.dominion_spent", "hero.influence_bonus", "hero.cult_income", "hero.other_income",
            ),
        ),
    ),
    "levels": Piece(
        phrase_lazy("[Levels]"),
        phrase_lazy(_("[Xp], and rising in [level]. Without it, everyone stays as strong as they are.")),
        Covers(routes=("level_up",), fields=("hero.level", "hero.xp")),
    ),
    "factions": Piece(
        phrase_lazy("[Factions]"),
        _("The powers of the world, and their turns."),
        Covers(
            routes=("add_faction", "add_to_faction", "set_patron", "faction_act", "faction_change", "faction_attack"),
            kinds=("faction", "factionfeature", "factionproblem"),
        ),
    ),
}  # fmt: skip

GAMES = {
    "godbound": Game(
        "Godbound",
        TERMS,
        PIECES,
        frozenset(PIECES),
        {
            "names": NAMES,
            "origin": _(
                "Raised in a drowned city; Born on a pilgrim road; Child of the high pastures; Orphan of a border war"
            ),
            "profession": _("Caravan guard; Temple healer; Smuggler and pilot; Court astronomer; Travelling smith"),
            "affiliation": _("Sworn to the Lantern Company; Last priest of a small god; Agent of the river guilds"),
            "word": _("Sea; Fire"),
        },
        blurb=_("young gods, by the short rules"),
    )
}

FULL_RULES = {
    "system": "godbound",
    "name": {"en": "Godbound, full rules", "ru": "Godbound, полные правила"},
    "blurb": {
        "en": "saves grow with level, and armour hinders them",
        "ru": "спасброски растут с уровнем, а доспех им мешает",
    },
    "rules": {"full_rules": True},
    "terms": {"essence": {"name": {"en": "Effort", "ru": "Усилие"}}},
    "forms": {"Усилие": declined("n", "Усилие, Усилия, Усилию, Усилие, Усилием, Усилии")},
}
