from sheets.godbound.models.hero import (
    Artifact,
    Commitment,
    Fact,
    Gift,
    GodboundSettings,
    Hero,
    Language,
    Project,
    Weapon,
    Word,
)
from sheets.godbound.models.library import LibraryArtifact, LibraryPower, LibraryWeapon, LibraryWord

__all__ = [
    "Artifact",
    "Commitment",
    "Fact",
    "Gift",
    "GodboundSettings",
    "Hero",
    "Language",
    "LibraryArtifact",
    "LibraryPower",
    "LibraryWeapon",
    "LibraryWord",
    "Project",
    "Weapon",
    "Word",
]
