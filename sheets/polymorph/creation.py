"""Making a Polymorph character: a role, a class and features."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import override

from rules import polymorph
from sheets.characters.creation import Creation, rarest_first
from sheets.inputs import Refusal
from sheets.models import Character, LibraryEntry
from sheets.polymorph.game import GAMES
from sheets.polymorph.models import Feature, LibraryClass, LibraryFeature, Persona
from sheets.polymorph.sheet import PersonaSheet
from sheets.polymorph.words import ASPECTS
from sheets.systems import vocabulary


class PersonaCreation(Creation):
    questions = ("die", "class_name", "aspect", "feature1", "feature2", "feature3")
    pitch_lists = ("features",)
    aspects = ASPECTS

    @property
    def features(self) -> dict[str, str]:
        count = 3 if self.campaign.pieces["third_feature"] else 2
        return {key: self.answers.get(key, "") for key in self.questions[3:][:count]}

    @property
    def words(self) -> dict[str, str]:
        return vocabulary(self.campaign)

    @property
    def roles(self) -> list[PersonaSheet]:
        """A blank sheet for each die, to show what it is good at."""
        blanks = (Persona(character=Character(campaign=self.campaign), die=die) for die in polymorph.DICE)
        return [PersonaSheet(blank.character, self.words) for blank in blanks]

    def steps(self) -> dict[str, Any]:
        features = {key: self.suggestions(LibraryFeature, key) for key in self.features}
        return super().steps() | {"suggested": {"class_name": self.suggestions(LibraryClass, "class_name"), **features}}

    @property
    def pitch(self) -> str:
        entry = self.entry(LibraryClass, self.typed("class_name"))
        return str(entry.glimpse().text) if entry else ""

    def sample(self) -> PersonaSheet:
        character = Character(campaign=self.campaign, name=self.ideas["names"][0])
        persona = Persona(character=character, die=6, class_name=self.ideas["class"][0])
        persona.hearts, persona.stars = persona.maximums["hearts"], persona.maximums["stars"]
        return PersonaSheet(character, self.words)

    def _of_this_game(self, model: type[LibraryEntry], question: str) -> list[str]:
        """List the library's names, without those that came with a game that the GM has since switched from."""
        names = set(self.names(model))
        for game in GAMES.keys() - {self.campaign.settings.game}:
            for language, _name in settings.LANGUAGES:
                with override(language):
                    theirs = set(GAMES[game].suggested[question])
                if len(names & theirs) > len(theirs) / 2:  # A few namesakes are the group's own.
                    names -= theirs
        return list(names)

    def surprise(self) -> dict[str, str]:
        classes, features = self._of_this_game(LibraryClass, "class"), self._of_this_game(LibraryFeature, "feature")
        if len(classes) < 2:
            classes = self.ideas["class"]
        if len(features) < len(self.features):
            features = self.ideas["feature"]
        at_the_table = self.campaign.characters.filter(retired=False, companion=False, hidden=False)
        dice = self.used("die") or map(str, at_the_table.values_list("polymorph__die", flat=True))
        return {
            "die": rarest_first(map(str, polymorph.DICE), dice)[0],
            **self.fill(["class_name"], classes),
            **self.fill(["aspect"], ASPECTS),
            **self.fill(list(self.features), features),
        }

    def furnish(self, character: Character) -> None:
        if self.answers.get("die") not in [str(die) for die in polymorph.DICE]:
            raise Refusal(_("Choose a role."))
        aspect = self.answers.get("aspect", "")
        persona = Persona(character=character, die=int(self.answers["die"]))
        persona.class_name = self.text("class_name", self.words["class"])
        persona.aspect = aspect if aspect in ASPECTS and self.campaign.pieces["aspect"] else ""
        persona.hearts, persona.stars = persona.maximums["hearts"], persona.maximums["stars"]
        persona.save()
        names = (self.text(key, self.words["feature"]) for key in self.features)
        Feature.objects.bulk_create([self.line(LibraryFeature, name, character) for name in names if name])
