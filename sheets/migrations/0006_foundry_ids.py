"""The change that adds an imported row keeps its document's id, so that a second drop knows it."""

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sheets', '0005_intents'),
    ]

    operations = [
        migrations.AddField(
            model_name='change',
            name='foundry_id',
            field=models.CharField(blank=True, help_text='Of the document behind a new row.', max_length=200, null=True),
        ),
    ]
