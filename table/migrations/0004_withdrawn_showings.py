"""What was taken back before this release stayed on the stage, and its name in players' logs."""

from itertools import groupby

from django.db import migrations


def _taken_back(change, model, flag, campaign):
    """Give each row that is hidden or deleted, its names and pictures, and the events that made and took it."""
    rows = model._base_manager.filter(campaign=campaign).exclude(deleted=False, **{flag: True})
    if flag == "shared":
        rows = rows.exclude(author__isnull=False, shared_at=0)  # Nobody else has seen these.
    changes = change._base_manager.filter(model=model._meta.model_name, row__in=rows.values("pk"))
    changes = changes.filter(field__in=("name", "picture_id", "deleted", flag)).order_by("row", "pk")
    for pk, group in groupby(changes, lambda each: each.row):
        own = list(group)
        if gone := [each.event_id for each in own if (each.field, each.new) in (("deleted", True), (flag, False))]:
            row = rows.get(pk=pk)
            names = {row.name, *(each.old for each in own if each.field == "name")}
            pictures = {row.picture_id, *(each.old for each in own if each.field == "picture_id")} - {None}
            made = own[0].event_id if own[0].field == "deleted" and own[0].old else 0
            yield row, names, pictures, range(made, gone[-1])


def _withdraw(event, *, keep_entry=False):
    event.data.setdefault("withdrawn", event.audience)
    event.audience = event.audience if keep_entry else "blind"
    event.save(update_fields=["data", "audience"])


def withdraw(apps, schema_editor):
    change, event = apps.get_model("sheets", "Change"), apps.get_model("sheets", "Event")
    staging = change._base_manager.filter(model="stage")
    showings = event._base_manager.filter(kind__in=("stage", "stage_picture", "price_due"))
    showings.filter(undone=True).update(audience="blind")
    told = event._base_manager.filter(kind__in=("stage", "stage_picture", "faction"))
    for campaign in set(told.values_list("campaign", flat=True)):
        events = list(told.filter(campaign=campaign))
        pictured = staging.filter(field="picture_id", event__campaign=campaign).order_by("-pk")
        for name, flag in (("Note", "shared"), ("Foe", "revealed"), ("Hazard", "revealed")):
            model = apps.get_model("table", name)
            for row, names, pictures, while_there in _taken_back(change, model, flag, campaign):
                for each in (each for each in events if each.pk in while_there):
                    if each.kind == "faction":
                        sides = {each.subject, each.data.get("against")}
                        if name == "Note" and names & sides and row.factions.exists():
                            _withdraw(each)
                        continue
                    picture = pictured.filter(event__lte=each.pk).values_list("new", flat=True)
                    if each.data["name"] in names if "name" in each.data else picture.first() in pictures:
                        _withdraw(each, keep_entry=name != "Note" and row.revealed)


class Migration(migrations.Migration):
    dependencies = [("table", "0003_withdrawn_handouts")]
    operations = [migrations.RunPython(withdraw, migrations.RunPython.noop)]
