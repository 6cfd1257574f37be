"""The Russian catalogue is whole, and the compiled file that ships is the one that its source gives."""

import ast
import gettext
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.programs import need
from tests.servers import ROOT

CATALOGUE = "locale/ru/LC_MESSAGES/django"
SOURCE = ("config", "gloaming", "rules", "sheets", "table", "templates", "locale")
SLOT = re.compile(r"%\(\w+\)[sd]")


def messages(path):
    with path.open("rb") as file:
        return {key: text for key, text in gettext.GNUTranslations(file)._catalog.items() if key}


@pytest.fixture(scope="module")
def remade(tmp_path_factory):
    """The catalogue, brought up to date with the source in a copy of the project."""
    for program in ("xgettext", "msguniq", "msgmerge", "msgattrib"):  # What makemessages runs.
        need(program)
    copy = tmp_path_factory.mktemp("source")
    for folder in SOURCE:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "run.py", copy)
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    subprocess.run([sys.executable, "-m", "django", "makemessages", "-l", "ru"], cwd=copy, env=env, check=True)
    return copy / CATALOGUE


@pytest.mark.parametrize("which", ["--untranslated", "--only-fuzzy", "--only-obsolete"])
def test_every_string_is_translated_and_none_is_left_over(remade, which):
    assert subprocess.check_output([need("msgattrib"), which, f"{remade}.po"], encoding="utf-8") == ""


def test_the_compiled_catalogue_is_current(remade):
    subprocess.run([need("msgfmt"), "--check-format", "-o", f"{remade}.mo", f"{remade}.po"], check=True)
    assert messages(ROOT / f"{CATALOGUE}.mo") == messages(remade.with_suffix(".mo"))


def test_no_string_hides_from_the_catalogue():
    """Some versions of xgettext do not look inside an f-string."""
    files = [file for folder in SOURCE for file in (ROOT / folder).rglob("*.py")]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    slots = [ast.unparse(node.value) for node in nodes if isinstance(node, ast.FormattedValue)]
    assert slots and [slot for slot in slots if re.search(r"(\b_|gettext\w*)\(['\"]", slot)] == []


def test_no_translation_is_still_english():
    russian = messages(ROOT / f"{CATALOGUE}.mo").values()
    assert len(russian) > 900
    assert [
        text for text in russian if re.search("[a-z]{3}", SLOT.sub("", text)) and not re.search("[а-яё]", text)
    ] == []


def test_dice_are_written_with_the_russian_letter():
    russian = messages(ROOT / f"{CATALOGUE}.mo").values()
    assert [text for text in russian if re.search(r"\b\d*d\d", SLOT.sub("", text))] == []
