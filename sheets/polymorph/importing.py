"""Polymorph's part in reading a character's file."""

from sheets.transfer.importer import Importer

IMPORTER = Importer(trackers=("hearts", "stars", "star"))
