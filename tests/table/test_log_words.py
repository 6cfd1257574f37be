"""A search of the log skips entries by their stored text, so it has to know every other word that they can show."""

import ast
import re

import pytest
from django.utils import translation

from sheets.matching import LETTER, key
from sheets.systems import vocabulary
from table import search
from tests.servers import ROOT

SHARED = [*map(str, ROOT.glob("table/entries/*.py")), "table/reckonings.py", "sheets/records/arrivals.py"]
OWN = {
    "godbound": ["table/godbound/wording.py", "table/godbound/downtime/wording.py"],
    "polymorph": [
        "table/polymorph/wording.py",
        "table/polymorph/aiming.py:notes",
        "sheets/polymorph/game_tables.py:in_words",
    ],
}
SLOT = re.compile(r"%\(\w+\)s|\[\w+(:[a-z]+)?")


def words_in(places):
    for place in places:
        path, _colon, function = place.partition(":")
        for part in ast.parse((ROOT / path).read_text(encoding="utf-8")).body:
            for call in ast.walk(part) if function in ("", getattr(part, "name", "")) else ():
                if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("_", "gettext_lazy"):
                    sentence = translation.gettext(call.args[0].value)
                    yield from re.findall(f"{LETTER}{{2,}}", SLOT.sub(" ", sentence).lower())


@pytest.mark.parametrize("language", ["en", "ru"])
def test_log_words_lack_no_word_of_the_logs_sentences(cast, language):
    campaign = cast.campaign
    with translation.override(language):
        known = search._keyed([*search._said(campaign), *search._named(campaign, vocabulary(campaign))])
        words = set(words_in([*SHARED, *OWN.get(cast.system, ())]))
    missing = sorted(word for word in words if not re.search(f"(?<!{LETTER}){key(word)}", known))
    assert len(words) > 50 and missing == [], "Add these to LOG_WORDS"
