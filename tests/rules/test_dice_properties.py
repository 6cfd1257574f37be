from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules import RuleError, dice

thorough = settings(max_examples=200)
PIECES = [*"dDкДk%!+-−#( \n0126٣²", "kh", "kl", "dh", "dl", "d6", "4d6", "2к20", "100", "9" * 30, "/r", "/roll ", "x"]
PIECES += [*"*×х[]", " adv", " fire ", "3x"]
noise = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@st.composite
def dice_terms(draw):
    """A dice term as typed, and as it should be understood."""
    count, sides = draw(st.integers(2, 20)), draw(st.integers(2, 1000))
    select = draw(st.sampled_from(["", "kh", "kl", "dh", "dl"]))
    suffix = (f"{select}{draw(st.integers(1, count - 1))}" if select else "") + draw(st.sampled_from(["", "!"]))
    letter = draw(st.sampled_from("dDкКдД" if select else "dDкКдДkK"))
    return f"{count}{letter}{sides}{suffix}", f"{count}d{sides}{suffix}"


@st.composite
def formulas(draw):
    typed, understood = draw(dice_terms())
    numbers = st.integers(0, 10_000).map(lambda number: (str(number), str(number)))
    for term, meaning in draw(st.lists(dice_terms() | numbers, max_size=4)):
        operator, sign = draw(st.sampled_from([("+", "+"), (" + ", "+"), ("-", "-"), (" — ", "-")]))
        typed, understood = typed + operator + term, understood + sign + meaning
    return typed, understood


@thorough
@given(st.text() | noise | noise.map("2d6".__add__))
def test_any_text_is_a_formula_that_round_trips_or_a_refusal_with_an_example(text):
    meant_as_a_roll = dice.looks_like_formula(text)
    try:
        formula = dice.parse(text)
    except RuleError as refusal:
        message = refusal.template % refusal.params
        assert "For example: " in message
    else:
        assert meant_as_a_roll
        assert dice.parse(str(formula)) == replace(formula, label="")


@thorough
@given(formulas(), st.text(max_size=20))
def test_whatever_the_grammar_allows_is_understood_and_round_trips(pair, label):
    typed, understood = pair
    formula = dice.parse(f"{typed} #{label}")
    assert (str(formula), formula.label) == (understood, label.strip())
    assert dice.parse(f"{formula}#{formula.label}") == formula


@thorough
@given(formulas(), st.integers(0, 1000))
def test_the_total_is_the_dice_shown_plus_the_constant(pair, seed):
    formula, random = dice.parse(pair[0]), Random(seed)
    rolled = formula.roll(lambda sides: random.randint(1, sides))
    kept = [die for die in rolled.dice if not die.dropped]
    added, subtracted = (sum(die.face for die in kept if die.negative is sign) for sign in (False, True))
    assert rolled.total == added - subtracted + formula.constant
    assert len(formula.sides) <= len(rolled.dice) <= len(formula.sides) + 100
