from sheets.polymorph.models.library import LibraryClass, LibraryFeature
from sheets.polymorph.models.persona import Feature, Persona, PolymorphSettings

__all__ = ["Feature", "LibraryClass", "LibraryFeature", "Persona", "PolymorphSettings"]
