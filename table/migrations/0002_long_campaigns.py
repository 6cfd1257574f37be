import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sheets', '0002_long_campaigns'),
        ('table', '0001_initial'),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='roll',
            name='roll_outcome',
        ),
        migrations.AlterField(
            model_name='ask',
            name='harmed',
            field=models.BooleanField(default=False, verbose_name="the roll's harm was dealt"),
        ),
        migrations.AlterField(
            model_name='clock',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign'),
        ),
        migrations.AlterField(
            model_name='note',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign'),
        ),
        migrations.AlterField(
            model_name='roll',
            name='applied',
            field=models.BooleanField(default=False, verbose_name="the roll's harm was dealt"),
        ),
        migrations.AlterField(
            model_name='roll',
            name='bought',
            field=models.BooleanField(default=False, verbose_name='the failure was turned into a success'),
        ),
        migrations.AlterField(
            model_name='roll',
            name='foe',
            field=models.ForeignKey(blank=True, db_constraint=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='table.foe'),
        ),
    ]
