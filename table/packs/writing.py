"""A pack out of a campaign."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from sheets.games import plain
from sheets.inputs import Refusal
from sheets.models import Campaign
from sheets.transfer import documents, values
from sheets.transfer.jsonfile import MAX_PIECE, MB
from table.packs.layout import GAME, content_parts, fields, game_parts, marks
from table.transfer.background import snapshot
from table.transfer.layout import FilePart


def on_offer(campaign: Campaign, part: FilePart) -> QuerySet[Any]:
    rows: QuerySet[Any] = part.model.objects.filter(campaign=campaign, **marks(part.model)).order_by("pk")
    return rows


def export(campaign: Campaign, ticked: Mapping[str, Collection[int]] | None = None) -> str:
    """`ticked` has the ids of each part's rows. Without it, all that a pack may hold is written."""
    with snapshot():
        game = plain.dump(campaign)
        document = {**documents.header("pack", game.pop("system")), GAME: game}
        for part in game_parts(campaign.system):
            document[part.key] = [_written(part, row) for row in on_offer(campaign, part)]
        for part in content_parts(campaign.system):
            rows = on_offer(campaign, part).prefetch_related(*map(_relation, part.parts))
            document[part.key] = [
                _written(part, row) for row in rows if ticked is None or row.pk in ticked.get(part.key, ())
            ]
    text = documents.dumps(document) + "\n"
    if len(text.encode()) > MAX_PIECE:
        message = _("This pack would be over the limit of %(size)s MB. Make two smaller ones.")
        raise Refusal(message % {"size": MAX_PIECE // MB})
    return text


def _relation(part: FilePart) -> str:
    return str(part.model._meta.get_field(part.parent).remote_field.get_accessor_name())


def _written(part: FilePart, row: Any) -> dict[str, Any]:
    found = {}
    for name, field in fields(part.model).items():
        value = getattr(row, name)
        found[name] = values.written(value.image if field.is_relation and value else value)
    for child in part.parts:
        held = getattr(row, _relation(child))
        if child.single:
            found[child.key] = _written(child, held)
        else:
            found[child.key] = [_written(child, each) for each in held.all() if not (each.deleted or each.is_secret)]
    return found
