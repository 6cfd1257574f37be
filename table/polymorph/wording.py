"""Polymorph's rolls in words."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules import polymorph
from sheets.polymorph.game_tables import NEXT_ROLLS, in_words
from sheets.polymorph.sheet import face_kinds, range_label
from sheets.terms import phrase
from table.models import Roll
from table.play import DiceLine, Wording
from table.polymorph import sentences

TITLES = {
    "price_due": gettext_lazy("A [price] comes due"),
    "rest": gettext_lazy("The party rests"),
}
# As in table/entries/titles.py.
LOG_WORDS = """
    and book consequences critical dangerous death even faces full fumble if needs next paid refused succeeds
    spends target up waits yes your
    без восстановлены грани да если есть ждёт заплатить заплачена заплачено заплачены книге критический нужно опасно
    остальное отказ полностью последствий последствия следующий смерть смотрите строю цель чётной
    даром но платить стали тратит
"""


def spending(data: dict[str, Any]) -> Wording:
    title = {"stars": _("Spends [stars]"), "star": _("Spends a [star]"), "treasure": _("Spends [treasure]")}[
        data["what"]
    ]
    return Wording(phrase(title), [], quote=data.get("reason", ""))


def _against_danger(test: dict[str, Any], words: dict[str, Any]) -> str:
    return _("%(danger)s: needs %(face)s+") % {"danger": words["danger"], "face": test["danger"] + 1}


def _danger_verdict(test: dict[str, Any]) -> str:
    return _("No consequences") if test["holds"] else _("Consequences")


def _both_agree(data: dict[str, Any], answers: dict[str, Any]) -> bool:
    return polymorph.both_agree(
        data["dice"][0]["sides"], data["what"], [each["face"] for each in data["dice"]], data["world"],
        vantage=data["vantage"], competent=answers.get("competence"), pays=answers.get("price"),
        top_face_first=data["top_face_first"],
    )  # fmt: skip


def _on_table(roll: Roll, data: dict[str, Any], words: dict[str, Any], told: Wording) -> None:
    told.lines = [DiceLine(data["dice"])]
    told.verdict, told.tone = (_("Death"), "failure") if roll.outcome else (str(data["total"]), "plain")
    result = data.get("text") or in_words(data["effects"], words) or _("The table has no result for this number.")
    told.sentence = sentences.on_table(roll, data["effects"])
    told.quote = "" if result == told.verdict else result
    if result != in_words(data["effects"], words):  # The GM's own words need not say what is rolled next.
        told.notes += [_("roll next: %(what)s") % {"what": words[key]} for key in NEXT_ROLLS if key in data["effects"]]
    told.notes += [str(words[data["world"]])] if "world" in data else []


def _action(roll: Roll, data: dict[str, Any], words: dict[str, Any], told: Wording) -> None:
    what, world, answers = data["what"], data["world"], roll.answers
    parts = [_("needs %(faces)s") % {"faces": range_label(what)}]
    for sides, face in {(each["sides"], each["face"]) for each in data["dice"]}:
        if face_kinds(sides, what, data["top_face_first"])[face] == "top":
            parts.append(f"{words['top_face']} ({words[world]})")
            told.terms[str(words["top_face"])] = "top_face"
    if any(each["face"] == 1 for each in data["dice"]) and "competence" in answers:
        named = data.get("competence") or (_("yes") if answers["competence"] else _("no"))
        parts.append(f"{words['competence']}: {named}")
        told.terms[str(words["competence"])] = "competence"
    told.sentence = sentences.action(roll, data, words)
    told.lines.append(DiceLine(data["dice"], " · ".join(parts)))
    if roll.outcome in ("competence", "price"):
        told.verdict, told.tone = f"{words[roll.outcome]}?", "waiting"
    elif roll.outcome == "success" and answers.get("price"):
        told.verdict, told.quote = phrase(_("Success at a [price]")), answers.get("note", "")
    if data.get("criticals") and not roll.is_open and _both_agree(data, answers):
        told.verdict = str(words["critical" if data["vantage"] == "advantage" else "fumble"])
        told.sentence = told.sentence if roll.bought else sentences.critical(roll.succeeded)
        told.notes += [phrase(_("[price] paid"))] if answers.get("price") else []
    if answers.get("price") is False:
        told.notes.append(phrase(_("[price] refused")))
    if data.get("dangerous"):
        told.notes.append(str(words["dangerous"]).lower())
    if roll.bought:
        told.notes.append(_("paid with: %(what)s") % {"what": words["star"]})
    if roll.applied and (test := answers.get("danger")):
        told.lines.append(DiceLine(test["dice"], f"{_against_danger(test, words)} · {_danger_verdict(test)}"))
        told.sentence += f" {sentences.danger(test['holds'])}"
        told.terms[str(words["danger"])] = "danger"
        if not test["holds"]:
            told.verdict = _("Failure, with consequences")
    elif roll.applied and data.get("typed"):
        told.notes.append(_("roll next: %(what)s") % {"what": words["danger"]})
    elif data.get("dangerous") and roll.failed and not roll.event.is_public:
        told.notes.append(phrase(_("waits for the [gm]: %(what)s +1"), what=words["danger"]))


def tell(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
    what = data["what"]
    told = Wording(str(words[what]), [], _("Success") if roll.succeeded else _("Failure"), term=what)
    told.tone = "success" if roll.succeeded else "failure"
    if data.get("vantage", "none") != "none":
        told.notes.append(str(words[data["vantage"]]))
    causes = ("stressed" if each == "numb" else each for each in data.get("hindered", ()))
    told.notes += [str(words.get(each, each)) for each in dict.fromkeys(causes)]
    if what == "danger":
        told.lines, told.verdict = [DiceLine(data["dice"], _against_danger(data, words))], _danger_verdict(data)
        told.sentence = sentences.danger(data["holds"])
    elif what == "chaos":
        told.lines, told.sentence = [DiceLine(data["dice"])], sentences.chaos(roll)
    elif what == "effect":
        kept = " + ".join(str(each["face"]) for each in data["dice"] if not each.get("dropped"))
        told.lines = [DiceLine(data["dice"], kept if "+" in kept else "")]
        told.verdict, told.tone = str(data["total"]), "plain"
        told.sentence = sentences.effect(data)
    elif "effects" in data:
        _on_table(roll, data, words, told)
    elif what == "door":  # As the first release stored it.
        told.lines = [DiceLine(data["dice"], _("a 1 is death; your book has the other faces"))]
        told.notes.append(str(words[data["world"]]))
        told.verdict, told.tone = (_("Death"), "failure") if roll.outcome else (str(data["total"]), "plain")
    else:
        _action(roll, data, words, told)
    return told
