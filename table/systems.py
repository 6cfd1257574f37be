"""Each system's part at the table. Its keys are those of `sheets.systems.SYSTEMS`."""

from table.godbound.play import GodboundPlay
from table.play import Play
from table.polymorph.play import PolymorphPlay

PLAYS: dict[str, Play] = {"godbound": GodboundPlay(), "polymorph": PolymorphPlay()}
