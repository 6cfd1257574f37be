"""Making a Polymorph character: a role, a class and features."""

import secrets

from django.utils.translation import gettext as _

from rules import polymorph
from sheets.characters.creation import Creation, pick, shuffled
from sheets.inputs import Refusal
from sheets.models import Character
from sheets.polymorph.models import Feature, Persona
from sheets.polymorph.sheet import PersonaSheet
from sheets.polymorph.words import ASPECTS, renamable


class PersonaCreation(Creation):
    questions = ("die", "class_name", "aspect", "feature1", "feature2", "feature3")
    aspects = ASPECTS

    @property
    def features(self) -> dict[str, str]:
        count = 3 if self.campaign.settings.is_mazes else 2
        return {key: self.answers.get(key, "") for key in self.questions[3:][:count]}

    @property
    def words(self) -> dict[str, str]:
        return {**renamable(self.campaign.settings), **self.campaign.renamed}

    @property
    def roles(self) -> list[PersonaSheet]:
        """A blank sheet for each die, to show what it is good at."""
        blanks = (Persona(character=Character(campaign=self.campaign), die=die) for die in polymorph.DICE)
        return [PersonaSheet(blank.character, self.words) for blank in blanks]

    def surprise(self) -> dict[str, str]:
        features = _("Keen eyes; Silver tongue; Old maps; Light fingers; Iron stomach; Herb lore; Fire; Loyal hound")
        chosen = [feature.strip() for feature in shuffled(features.split(";"))]
        return {
            "die": str(secrets.choice(polymorph.DICE)),
            "class_name": pick(_("Scout; Scholar; Duellist; Smuggler; Healer; Mage; Tinker; Knight")),
            "aspect": secrets.choice(list(ASPECTS)),
            **dict(zip(self.features, chosen, strict=False)),
        }

    def furnish(self, character: Character) -> None:
        if self.answers.get("die") not in [str(die) for die in polymorph.DICE]:
            raise Refusal(_("Choose a role."))
        aspect = self.answers.get("aspect", "")
        persona = Persona(character=character, die=int(self.answers["die"]))
        persona.class_name = self.text("class_name", self.words["class"])
        persona.aspect = aspect if aspect in ASPECTS and self.campaign.settings.is_mazes else ""
        persona.hearts, persona.stars = persona.maximums["hearts"], persona.maximums["stars"]
        persona.save()
        names = (self.text(key, self.words["feature"]) for key in self.features)
        Feature.objects.bulk_create([Feature(character=character, name=name) for name in names if name])
