"""The system checks, and the words that shared code must not use."""

import re

from django.core.checks import run_checks

from table.models import Clock, Note
from tests.servers import ROOT

GAMES = {"godbound", "polymorph"}
GAME_WORDS = GAMES | set(
    """hero heroes foe foes essence effort dominion gift gifts miracle fray weapon weapons artifact artifacts hp morale
    mazes persona personas hazard hazards darkness hearts treasure competence vantage advantage disadvantage dangerous
    """.split()  # noqa: SIM905
)
# Columns, keys of files and fields of routes, which the first release made public.
STORED = {
    "table/models/rolls.py": {"foe", "advantage", "disadvantage", "dangerous"},
    "table/models/targets.py": {"foe"},
    "table/rolls.py": {"foe"},
    "table/entries/__init__.py": {"foe"},
    "table/play.py": {"foe", "weapon"},
    "table/transfer/campaigns/exporting.py": {"foe"},
    "table/transfer/campaigns/log.py": {"foe"},
    "table/transfer/campaigns/shapes.py": {"foe"},
    "table/views/rolls.py": {"weapon"},
    "templates/sheets/_roll.html": {"weapon"},
}
ALLOWED = {
    **STORED,
    "templates/sheets/home.html": GAMES,  # The home page says what Gloaming is for.
    "table/transfer/notes/reading.py": {"artifact"},  # A word that people use in their notes for a thing.
}


def test_shared_code_uses_no_games_words():
    found = {}
    for path in (each for folder in ("sheets", "table", "templates") for each in (ROOT / folder).rglob("*")):
        name = path.relative_to(ROOT)
        if path.suffix in (".py", ".html") and not {*GAMES, "migrations"} & {*name.parts, name.stem}:
            words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", path.read_text(encoding="utf-8"))}
            if used := words & GAME_WORDS:
                found[name.as_posix()] = used
    assert found == ALLOWED


def errors():
    return {(error.id, error.obj) for error in run_checks() if error.id.startswith("table.")}


def test_two_kinds_cannot_share_a_name(monkeypatch):
    assert errors() == set()
    monkeypatch.setattr(Note, "kind_name", Clock.kind_name)
    assert errors() == {("table.E001", Clock), ("table.E001", Note)}


def test_a_kind_needs_a_place_in_the_export(monkeypatch):
    monkeypatch.setattr(Clock, "file_key", "")
    assert errors() == {("table.E002", Clock)}
