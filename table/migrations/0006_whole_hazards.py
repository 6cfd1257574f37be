"""A hazard gains a maximum: the most Hearts that the journal has seen it with. One that was saved dead comes alive."""

import re

from django.db import migrations

import sheets.models.base

USUAL_HEARTS = 4


def stem(name):
    return re.sub(r" [0-9]+$", "", name)


def find_maximums(apps, schema_editor):
    hazards = apps.get_model("table", "Hazard")._base_manager
    changes = apps.get_model("sheets", "Change")._base_manager.filter(model="hazard", field="hearts")
    seen, fought = {}, {}
    for pk, old, new in changes.values_list("row", "old", "new").iterator():
        seen[pk] = max(seen.get(pk, 0), old, new)
    rows = list(hazards.only("campaign", "name", "saved", "hearts").order_by("pk"))
    for row in rows:
        kin = row.campaign_id, stem(row.name)
        if row.saved:  # A dead one is a copy of the last of its name to have fought before it.
            row.hearts = row.max_hearts = row.hearts or fought.get(kin) or USUAL_HEARTS
        elif most := max(row.hearts, seen.get(row.pk, 0)):
            row.max_hearts = fought[kin] = most
        else:
            row.max_hearts = fought.get(kin, USUAL_HEARTS)
    hazards.bulk_update(rows, ["hearts", "max_hearts"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("table", "0005_recap_drafts")]
    operations = [
        migrations.AddField(
            model_name="hazard",
            name="max_hearts",
            field=sheets.models.base.Number(
                default=0, help_text="0 where a file gives none.", high=999, low=0, verbose_name="Hearts when unhurt"
            ),
        ),
        migrations.RunPython(find_maximums, migrations.RunPython.noop),
    ]
