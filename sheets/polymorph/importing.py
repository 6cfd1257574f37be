"""Polymorph's part in reading files."""

from sheets.polymorph import foundry
from sheets.transfer.importer import Importer

IMPORTER = Importer(
    trackers=("hearts", "stars", "star"),
    foundry=foundry.translate,
    foundry_id=foundry.SYSTEM,
    plays=foundry.is_character,
    readers=(foundry.Classes(), foundry.Edges()),
)
