"""What the words in a formula may not hold. As a label it would count for nothing, and the roll would look right."""

import re

from rules._base import RuleError, gettext_noop

_ARITHMETIC = gettext_noop(
    "“%(text)s” looks like part of the roll, but cannot be read there. Join terms with + or −, and put a label "
    "after #. For example: 1d8+1d6 # Strength +1"
)
_TIMES = gettext_noop(
    "“%(text)s” could multiply or repeat. Multiply with *, or put a repeat first. For example: 3x2d6*10"
)
_VANTAGE = gettext_noop(
    "“%(text)s” is not rolled. For advantage write adv, for disadvantage dis, and put a label after #. "
    "For example: 1d20+5 adv"
)

_SIGN = r"[-+*×/\\÷^=<>≤≥±·∙⋅＋＊／➕✖➗]"
_MISREAD = [
    (_TIMES, r"(?<!\w)(?:[xх]\s*\d+|\d+\s*[xх×])(?!\w)"),
    (_ARITHMETIC, r"(?<!\w)(?:\d+[xх])?(?:\d*[dkкд][\d%]|\d+df\b)\S*"),  # Dice.
    (_ARITHMETIC, r"(?<!\w)(?:[kd][hl]|к[хл])\d*(?!\w)|(?<!\S)(?:k\s+\d+|!\d*)(?!\S)"),  # A suffix out of its place.
    (_ARITHMETIC, r"\b(?:r[ro]?|p[hl]|c[sf]|mi|ma|min|max)\d+\b|\b(?:keep|drop)\s+(?:\d+|highest|lowest)\b"),
    (_ARITHMETIC, rf"(?:{_SIGN}|(?<!\S)[:%]|\b(?:plus|minus|times|плюс|минус))[\s(\[]*[.,]?\d\S*"),
    (_ARITHMETIC, rf"^\s*{_SIGN}(?:\s.*|$)|(?<!\S)\+\s*$"),  # A sign with no number.
    (_VANTAGE, r"\b(?:(?:dis)?advantage\w*|disadv?|dadv|преим\w*|помех\w*|(?:ди[сз])?адв|ди[сз])\b"),
    (_VANTAGE, r"\b(?:no|not|without|без)\s+(?:adv|dis)\b|[^\w\s](?:adv|dis)\b\S*|\b(?:adv|dis)[^\w\s]\S*"),
]
# The sign after these words may be theirs: "room 5-6", "goblin-2", "fire / -2".
_LOOSE_END = re.compile(rf"(?:(?<!\S)\d+|{_SIGN})\s*$")
_HYPHEN = re.compile(r"-\d+(?![\ddkкд])", re.IGNORECASE)


def check(words: str, rest: str) -> None:
    """Refuse words that were probably meant to change the roll. `rest` is the text after them."""
    for message, pattern in _MISREAD:
        if found := re.search(pattern, words, re.IGNORECASE):
            raise RuleError(message, text=found[0].strip())
    if rest[:1] not in ("", "#") and (_LOOSE_END.search(words) or (words[-1:].isalnum() and _HYPHEN.match(rest))):
        raise RuleError(_ARITHMETIC, text=(words + rest).strip())
