"""A change keeps what it meant, so that an undo can do later ones again."""

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sheets', '0004_hidden_characters'),
    ]

    operations = [
        migrations.AddField(
            model_name='change',
            name='idle',
            field=models.BooleanField(default=False, help_text='It changed nothing, but may when an earlier one is undone.'),
        ),
        migrations.AddField(
            model_name='change',
            name='intent',
            field=models.JSONField(blank=True, help_text='Its name and numbers. Releases before 0.3.0 kept none.', null=True),
        ),
        migrations.AlterField(
            model_name='change',
            name='step',
            field=models.BooleanField(default=False, help_text='It moved a number, where others set one.'),
        ),
    ]
