"""What a player's screen teaches: the opening lines, the die's faces, the terms, and a result's sentence."""

import re
from itertools import product

import pytest
from django.utils import translation

from rules import polymorph as rules
from sheets.glossary import meanings
from sheets.polymorph.sheet import face_kinds
from sheets.terms import own_words
from table.entries import describe
from tests.cast import words_of

HOW = "Say what you do"


def sheet(person, of=None):
    return person.get("sheet", (of or person).pk).content.decode()


def frame(person, of, cursor):
    return person.get("feed", screen="sheet", character=of.pk, cursor=cursor).content.decode()


def sentence(person):
    found = re.search(
        r'<article(?:(?!</article).)*?class="sentence">(.*?)</p>', person.get("log").content.decode(), re.S
    )
    return words_of(found[1])


def test_the_opening_lines_go_with_the_players_own_first_roll(cast):
    anna, what = cast.anna, "spirit" if cast.system == "godbound" else "mental"
    anna.edit(anna.character, description="Keeps a <b>lighthouse</b>.\n\nOwes Brann.")
    primer = words_of(re.search(r'id="primer">.*?</p>\s*</div>\s*<(?:div|p class)', sheet(anna), re.S)[0])
    assert "Keeps a <b>lighthouse</b>." in primer and HOW in primer and "Owes" not in primer
    assert HOW not in sheet(cast.boris, anna) + sheet(cast.gm, anna)

    cast.gm.roll(what, 2, of=anna, blind="on")
    assert HOW in sheet(anna)
    before = cast.campaign.seq
    anna.roll(what, 2, secret="on")
    assert "primer" in frame(anna, anna, before) and HOW not in frame(anna, anna, before) + sheet(anna)
    assert "primer" not in frame(cast.boris, anna, before)
    before = cast.campaign.seq
    anna.roll(what, 2)
    assert "primer" not in frame(anna, anna, before)


def test_a_hero_who_has_been_played_elsewhere_has_no_opening_lines(godbound):
    godbound.gm.edit(godbound.anna.stats, level=6)
    assert HOW not in sheet(godbound.anna) and HOW in sheet(godbound.boris)


def test_each_face_is_marked_as_the_rules_read_it():
    marks = {"wins": ["success"] * 3, "loses": ["failure"] * 3, "one": ["competence"] * 3}
    marks["top"] = ["success", "price", "failure"]
    for die, action, first in product(rules.DICE, rules.Action, (False, True)):
        assert [marks[kind] for kind in face_kinds(die, action, first).values()] == [
            [rules.outcome(die, action, face, tier, top_face_first=first) for tier in rules.Tier]
            for face in range(1, die + 1)
        ]


def test_a_button_says_what_it_is_for_and_names_its_faces(polymorph):
    polymorph.configure(game="mazes", darkness=3)
    page = words_of(sheet(polymorph.anna))
    assert "persuading, planning 1 2 3 4 Succeeds on 2, 3. 1: Key. 4: Crown, at a cost" in page
    assert "agility 1 2 3 4 Succeeds on 3, 4. 1: Key Roll Blades" in page
    assert "pressure 1 2 3 4 1: Key. 4: Crown, at a cost" in page
    assert "Effect d4 how hard you hit" in page


def test_the_question_on_a_one_lists_that_characters_own(polymorph):
    polymorph.boris.roll("mental", 1)
    for page in (sheet(polymorph.boris), polymorph.gm.get("dashboard").content.decode()):
        assert words_of(re.search(r'<p class="competences">.*?</p>', page)[0]) == "Knight · Shield wall"


@pytest.mark.parametrize(
    ("darkness", "faces", "form", "answer", "said"),
    [
        (0, [2], {}, "", "Rolled a 2, a winning face. It works."),
        (0, [7], {}, "", "Rolled a 7, not a winning face. It does not work."),
        (0, [8], {}, "", "Rolled an 8, the die's best face. With so little Darkness, it works."),
        (3, [8], {}, "", "It will work, but at a cost."),
        (3, [8], {}, "no", "but the cost was too high. It does not work."),
        (5, [8], {}, "", "With so much Darkness, even that fails."),
        (0, [1], {}, "", "It works only if the class or a feature fits."),
        (0, [1], {}, "no", "no class or feature helps. It does not work."),
        (0, [1], {"named": "Knight"}, "", "Rolled a 1, but “Knight” saves the day. It works."),
        (3, [8, 3], {"option": "advantage"}, "", "One good die of two is enough. Rolled a 3, a winning face."),
        (3, [8, 6], {"option": "disadvantage"}, "", "Both dice must be good. Rolled a 6, not a winning face."),
        (3, [1, 8], {"option": "disadvantage", "named": "Knight"}, "yes", "It works, and there is a cost."),
        (0, [7, 1], {"option": "dangerous"}, "", "It does not work. Trouble follows: the GM says what."),
    ],
)
def test_an_action_is_told_by_the_face_that_decided_it(polymorph, darkness, faces, form, answer, said):
    polymorph.configure(darkness=darkness)
    roll = polymorph.boris.roll("mental", *faces, **form)
    if answer:
        polymorph.boris.do("answer", roll.event.seq, question=roll.outcome, answer=answer)
    assert said in sentence(polymorph.anna)


def test_the_other_rolls_of_mazes_are_told_too(polymorph):
    polymorph.configure(game="mazes")
    polymorph.boris.edit(polymorph.boris.stats, hearts=0)
    for what, faces, said in [
        ("effect", [8, 3], "The best face rolls again and adds."),
        ("chaos", [3], "An odd face: no luck."),
        ("door", [2, 2], "Still alive, but it is not over yet."),
        ("healing", [5], "Back on your feet."),
        ("door", [1, 1], "The story ends here."),
    ]:
        polymorph.boris.roll(what, *faces)
        assert sentence(polymorph.anna) == said


def test_a_russian_sentence_declines_the_campaigns_word(polymorph):
    polymorph.configure(darkness=5)
    polymorph.gm.do("rename", "darkness", value="Вина")
    event, campaign = polymorph.boris.roll("mental", 8).event, polymorph.campaign
    with translation.override("ru"), own_words(campaign):
        said = describe(event, {key: term.name for key, term in campaign.terms.items()}).sentence
    assert "восьмёрка" in said and "Вины" in said


def test_a_godbound_roll_is_told_in_a_sentence(godbound):
    anna = godbound.anna
    for what, faces, form, said in [
        ("strength", [5], {}, "It works: 5 is enough."),
        ("strength", [5], {"option": "hard"}, "It does not work: 1 is too little."),
        ("charisma", [20], {"option": "extreme"}, "It works: a natural 20 never fails."),
        ("spirit", [3], {}, "There is no escape: 3 is too little."),
        ("fray", [7], {}, "That is 2 damage, before any defence."),
        ("fray", [1], {}, "It does no harm this time."),
    ]:
        anna.roll(what, *faces, **form)
        assert sentence(godbound.boris) == said


def test_every_term_on_a_sheet_is_explained_first(cast):
    if cast.system == "polymorph":
        cast.configure(game="mazes")
    cast.anna.roll("strength" if cast.system == "godbound" else "effect", 2)
    shown = dict(re.findall(r'<span[^>]* data-term="(\w+)">([^<]+)', sheet(cast.anna)))
    assert len(shown) > 10
    with own_words(cast.campaign):
        for key, name in shown.items():
            first = meanings(cast.campaign, key)[0]
            assert first.name.startswith(name.rstrip(".")) and (first.about or first.rule), key


def test_an_explanation_has_the_campaigns_words_and_nothing_that_is_off(polymorph):
    def explained(**query):
        return words_of(polymorph.anna.get("glossary", **query).content.decode())

    polymorph.gm.do("rename", "darkness", value="<i>Guilt")
    polymorph.gm.do("explain", "darkness", value="what the jury thinks")
    assert explained(term="darkness").startswith("<i>Guilt What the jury thinks.")
    assert "<i>Guilt 3–4: the top face has a price." in explained(term="darkness")
    assert "Mental" in explained() and "Hearts" not in explained() + explained(term="hearts")


def test_a_gm_is_not_told_that_the_gm_sees_their_secrets(polymorph):
    for person, is_told in ((polymorph.anna, True), (polymorph.gm, False)):
        page = person.get("sheet", polymorph.anna.pk).text
        assert ("only you and the GM see them" in page) == is_told != ("players do not see them" in page)
