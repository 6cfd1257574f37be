"""Worked values, and dice that fall as a test says."""

import csv
import json
from pathlib import Path

CASES = Path(__file__).parent / "cases"
DICE = json.loads((CASES / "dice.json").read_text(encoding="utf-8"))
GODBOUND = json.loads((CASES / "godbound.json").read_text(encoding="utf-8"))
POLYMORPH = list(csv.DictReader((CASES / "polymorph-chances.csv").read_text(encoding="utf-8").splitlines()))


def falls(*faces):
    """A roller that gives these faces in order."""
    remaining = iter(faces)
    return lambda sides: next(remaining)


def top_face(sides):
    return sides
