"""Handouts that were withdrawn before this release still gave their titles in players' logs."""

from django.db import migrations


def hide(apps, schema_editor):
    change, event = apps.get_model("sheets", "Change"), apps.get_model("sheets", "Event")
    note, handout = apps.get_model("table", "Note"), apps.get_model("table", "Handout")
    withdrawn = {
        ("note", "shared"): note._base_manager.exclude(shared=True, deleted=False),
        ("handout", "deleted"): handout._base_manager.exclude(deleted=False, note__deleted=False),
    }
    for (model, field), rows in withdrawn.items():
        sharing = change._base_manager.filter(model=model, field=field, row__in=rows.values("pk"))
        event._base_manager.filter(kind="handout", pk__in=sharing.values("event")).update(audience="blind")


class Migration(migrations.Migration):
    dependencies = [("table", "0002_long_campaigns")]
    operations = [migrations.RunPython(hide, migrations.RunPython.noop)]
