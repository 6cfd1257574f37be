"""Each game system's part in reading a character's file."""

from sheets.godbound import importing as godbound
from sheets.polymorph import importing as polymorph

IMPORTERS = {"godbound": godbound.IMPORTER, "polymorph": polymorph.IMPORTER}
