"""A recap's own words become a draft until they are shared. Everyone could read those already written."""

from django.db import migrations, models


def share_written(apps, schema_editor):
    apps.get_model("table", "GameSession")._base_manager.exclude(recap="").update(recap_shared=True)


class Migration(migrations.Migration):
    dependencies = [("table", "0004_withdrawn_showings")]
    operations = [
        migrations.AddField(
            model_name="gamesession",
            name="recap_shared",
            field=models.BooleanField(default=False, verbose_name="shared with the players"),
        ),
        migrations.RunPython(share_written, migrations.RunPython.noop),
    ]
