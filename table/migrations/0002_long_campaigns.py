import django.db.models.deletion
import sheets.models.base
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sheets', '0002_long_campaigns'),
        ('table', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Target',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, help_text='As it was then.', max_length=200, verbose_name='name')),
                ('due', sheets.models.base.Number(default=0, help_text='Less what a defence has taken off.', high=999999999, low=0, verbose_name='harm')),
                ('defence', models.CharField(blank=True, choices=[('awaited', 'Awaited'), ('success', 'Success'), ('failure', 'Failure')], help_text='Its own roll against the harm.', max_length=10)),
                ('face', sheets.models.base.Number(default=0, help_text='Of that roll.', high=1000, low=0)),
                ('needed', sheets.models.base.Number(default=0, help_text='By that roll. Only GMs are told.', high=999, low=-999)),
                ('applied', models.BooleanField(default=False, verbose_name="the roll's harm was dealt")),
            ],
            options={
                'ordering': ['id'],
            },
        ),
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
        migrations.AddField(
            model_name='target',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='sheets.campaign'),
        ),
        migrations.AddField(
            model_name='target',
            name='character',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='sheets.character'),
        ),
        migrations.AddField(
            model_name='target',
            name='opponent',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='table.foe'),
        ),
        migrations.AddField(
            model_name='target',
            name='roll',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='targets', to='table.roll'),
        ),
    ]
