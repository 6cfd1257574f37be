"""A sheet made alone could be given to nobody. It goes back to its maker."""

from django.db import migrations
from django.db.models import OuterRef, Subquery


def give_back(apps, schema_editor):
    makers = apps.get_model("sheets", "Seat")._base_manager.filter(
        campaign=OuterRef("campaign"), is_gm=True, deleted=False
    )
    apps.get_model("sheets", "Character")._base_manager.filter(campaign__solo=True, seat=None, companion=False).update(
        seat=Subquery(makers.values("pk")[:1]), hidden=False
    )


class Migration(migrations.Migration):
    dependencies = [("sheets", "0006_foundry_ids")]

    operations = [migrations.RunPython(give_back, migrations.RunPython.noop)]
