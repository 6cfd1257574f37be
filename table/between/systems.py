from table.between.highlights import Highlights
from table.godbound.recap import GodboundHighlights
from table.polymorph.recap import PolymorphHighlights

HIGHLIGHTS: dict[str, type[Highlights]] = {"godbound": GodboundHighlights, "polymorph": PolymorphHighlights}
