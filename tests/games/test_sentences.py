"""Every sentence of the catalogue names the terms that it holds, and every slot is filled before anyone reads it."""

import ast
import re

import polib
import pytest
from django.template import Context, Template
from django.utils import translation

from sheets.systems import SYSTEMS
from sheets.terms import CASES, GENDERS, SLOT, USUAL, own_words, phrase
from tests.servers import ROOT
from tests.test_russian import CATALOGUE, SOURCE

LINK = re.compile(r"\[\[.*?]]")
TERMS = [term for system in SYSTEMS.values() for term in system.settings.plain_game().terms.values()]

# Where no campaign is in play, or a game's usual words and sample content are written.
HAS_NO_TERMS = re.compile(r"rules/|.*(accounts|host)/|.*(home|import_campaign)\.html|.*/(system|demo|suggestions)\.py")
# Sentences, by their start, in which the usual word is right.
USUAL_WORD = (
    "This device may have no seat",  # A stranger is told nothing of a campaign.
    "The address has changed. Send far players",  # Of every campaign on the server.
    "One file for another GM", "A pack is a game that another GM", "This file is not a pack",  # Of another table.
    "This file holds one character", "This is not a campaign", "This file is too large", "No seat is a",  # At home.
    "%(file)s holds one character",  # On the host's page.
    "Character sheets and a live table", "This is a web page with no character",  # Outside any campaign.
    "“%(name)s” is not a Godbound hero",  # Of Foundry's own fields.
    "Project Manager", "space rebels with one ship",  # Other games' own words.
)  # fmt: skip
# The same letters in another sense.
ANOTHER_SENSE = re.compile(
    r"[Aa]rmour class|класса доспеха|s characters, so"
    r"|Characters: %|Effect[:…]|usual price|The price:|Price in|[Цц]ена(?=:| \(| в очках|,|$)"
    r"|такой цены|высш\w+ гран"  # A die's highest face.
    r"|[Кк]ост(?:и|ей) хитов|Power: %|Trouble follows|pantheon, cult|пантеон, культ|s levels\.|предел уровней"
)


def sentences():
    """Yield each English sentence with its Russian, leaving out those that only the files of HAS_NO_TERMS hold."""
    for entry in polib.pofile(str(ROOT / f"{CATALOGUE}.po")):
        if not all(HAS_NO_TERMS.match(file) for file, _line in entry.occurrences):
            yield entry.msgid, " / ".join(entry.msgstr_plural.values()) or entry.msgstr


def slots(text):
    return [slot for slot in SLOT.finditer(LINK.sub("", text)) if slot["key"]]


def any_of(words):
    """Match these as they are, or with a capital."""
    return re.compile(rf"\b(?:{'|'.join(f'[{word[0]}{word[0].upper()}]{word[1:]}' for word in words)})\b")


def test_no_sentence_holds_a_term_without_naming_it():
    with translation.override("en"):
        names = {str(term.name) for term in (*TERMS, *USUAL.values())}
    english = any_of({*names, *(term.english for term in TERMS if term.english), "hero(?:es)?", "GMs"})
    russian = any_of({term.forms[case] for term in (*TERMS, *USUAL.values()) if term.forms for case in CASES})
    found = {
        key: held
        for key, text in sentences()
        if key not in names and not key.startswith(USUAL_WORD) and "Foundry" not in key  # Its files have its words.
        for words, said in ((english, key), (russian, text))
        if (held := words.findall(SLOT.sub("", ANOTHER_SENSE.sub("", said))))
    }
    assert found == {}


def test_each_slot_asks_for_a_form_that_its_term_has():
    named = {key: text for key, text in sentences() if slots(key + text)}
    assert len(named) > 150
    for key, text in named.items():
        for slot in slots(key) + slots(text):
            assert USUAL[slot["key"].lower()].forms, text
            assert slot["form"] in (None, *CASES) or len(slot["form"].split("|")) in (2, len(GENDERS)), text


def _filled(tree):
    """Find the texts that reach `phrase`: as its argument, through a name that is, or as the log's titles."""
    calls = [each for each in ast.walk(tree) if isinstance(each, ast.Call)]
    given = [call.args[0] for call in calls if ast.unparse(call.func) in ("phrase", "phrase_lazy")]
    names = {"TITLES", *(each.id for each in given if isinstance(each, ast.Name))}
    assignments = (each for each in ast.walk(tree) if isinstance(each, ast.Assign))
    given += [each.value for each in assignments if ast.unparse(each.targets[0]) in names]
    return {node for each in given for node in ast.walk(each)}


def test_each_sentence_with_a_slot_goes_through_phrase():
    """So no raw slot reaches a message that the walks in test_terms.py never meet."""
    raw, agreeing = (
        [],
        {key for key, text in sentences() if slots(text)},
    )  # A lone adjective has a slot only in Russian.
    for file in (file for folder in SOURCE for file in (ROOT / folder).rglob("*.py")):
        tree = ast.parse(file.read_bytes())
        docstrings = {each.value for each in ast.walk(tree) if isinstance(each, ast.Expr)}
        for node in set(ast.walk(tree)) - _filled(tree) - docstrings:
            if isinstance(node, ast.Constant) and any(s["key"].lower() in USUAL for s in slots(str(node.value))):
                raw.append((file.name, node.value))
            if isinstance(node, ast.Call) and re.fullmatch(r"_|gettext\w*", ast.unparse(node.func)):
                raw += [(file.name, each) for each in agreeing & {getattr(node.args[0], "value", None)}]
    for file in (ROOT / "templates").rglob("*.*"):
        text = re.sub(r'{% phrase (_\()?"[^"]*"|"[^"]*"\)?\|phrase', "", file.read_text("utf-8"))
        raw += [(file.name, slot[0]) for slot in slots(text) if slot["key"].lower() in USUAL]
        raw += [(file.name, each) for each in agreeing & {*re.findall(r"""(?:translate |_\()["'](.*?)["']""", text)}]
    assert raw == []


@pytest.mark.parametrize(
    ("word", "sentence"),
    [("Oath", "an Oath"), ("MC", "an MC"), ("Unit", "a Unit"), ("Heir", "an Heir"), ("The Thumb", "a Thumb")],
)
def test_an_english_article_fits_the_word(godbound, word, sentence):
    godbound.gm.do("rename", "fact", value=word)
    with own_words(godbound.campaign):
        assert phrase("a [fact]") == sentence


def test_a_value_is_never_read_as_a_slot():
    assert phrase("%(name)s asks the [gm]", name="[gm] %(name)s") == "[gm] %(name)s asks the GM"


def test_a_templates_sentence_with_values_is_translated(cast):
    text = "".join(file.read_text("utf-8") for file in (ROOT / "templates").rglob("*.html"))
    found = re.findall(r'{% phrase (_\("[^"]*%[^"]*"\))', text)
    assert found
    with translation.override("ru"), own_words(cast.campaign):
        for sentence in found:
            values = " ".join(f"{name}=7" for name in set(re.findall(r"%\((\w+)\)s", sentence)))
            drawn = Template(f"{{% phrase {sentence} {values} %}}").render(Context())
            assert "7" in drawn and not re.search("[a-z]{4}|%", drawn), drawn


def test_a_label_that_stands_by_a_term_without_naming_it_has_no_gender():
    labels = ("players know of it", "players see its numbers", "finished", "paid in full", "earned", "falling apart")
    with translation.override("ru"):
        said = " ".join(map(translation.gettext, labels))
    assert not re.search(r"[a-z]|\b(?:её|его|ней|нём)\b|[её]на?\b", said), said
