"""The limits that a hero's rows share: Essence, Influence, and what a project costs."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from sheets.models import Character
from sheets.models.intents import Excess
from sheets.terms import phrase


def of_essence(characters: QuerySet[Any]) -> Iterator[Excess]:
    """Count the points beyond what each hero and artifact has, and the powers that are in use twice."""
    found = Character.objects.filter(pk__in=characters).select_related("godbound")
    for character in found.prefetch_related("commitments", "artifacts", "gifts"):
        points, powers = list(character.commitments.all()), {each.name for each in character.gifts.all()}
        own = [each for each in points if not each.artifact]
        message = _("%(name)s: more would be committed than there is.")
        yield Excess(len(own) - character.godbound.max_essence, message % {"name": character.name}, own)
        for artifact in character.artifacts.all() if len(own) < len(points) else ():
            held = artifact.committed()
            yield Excess(len(held) - artifact.essence, message % {"name": artifact.name}, held)
        kept = [each for each in points if each.duration == "in_use" and not each.follows]
        kept = [each for each in kept if each.purpose == "gift" or each.secret_name in powers]
        uses = Counter(each.secret_name or each.name for each in kept)
        message = _("%(name)s: a power would be in use twice.") % {"name": character.name}
        yield Excess(len(kept) - len(uses), message, [each for each in kept if uses[each.secret_name or each.name] > 1])


def of_influence(characters: QuerySet[Any]) -> Iterator[Excess]:
    """Count what these heroes and their helpers give beyond their Influence, and beyond their projects' costs."""
    helped = Q(contributions__project__character__in=characters) | Q(projects__contributions__character__in=characters)
    found = Character.objects.filter(Q(pk__in=characters) | helped).distinct().select_related("godbound")
    for character in found.prefetch_related("projects__contributions", "contributions__project__character"):
        projects = list(character.projects.all())
        lent = [each for each in character.contributions.all() if not each.project.deleted]
        stakes = [*projects, *(each for each in lent if not each.project.character.deleted)]
        amount = sum(each.influence for each in stakes) - character.godbound.max_influence
        message = phrase(_("%(name)s: more [influence] would be given than there is."), name=character.name)
        yield Excess(amount, message, stakes)
        for project in projects:
            message = phrase(_("“%(name)s” would be paid more than it costs."), name=project.name)
            yield Excess(project.paid - project.cost, message, [project, *project.contributions.all()])
