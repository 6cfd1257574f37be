import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import re
import sheets.models.base
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sheets', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('sending', models.CharField(help_text='A digest of the cookies and the fields.', max_length=64, primary_key=True, serialize=False)),
                ('form', models.CharField(db_index=True, help_text="A digest of the fields and the page's token.", max_length=64)),
                ('session_key', models.CharField(max_length=40)),
                ('location', models.CharField(max_length=200)),
                ('created', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.AlterModelOptions(
            name='item',
            options={'ordering': ['place', 'id'], 'verbose_name': 'item'},
        ),
        migrations.AddField(
            model_name='campaign',
            name='own_game',
            field=models.JSONField(blank=True, default=dict, help_text='What it changes of its base game.'),
        ),
        migrations.AddField(
            model_name='change',
            name='at',
            field=models.PositiveIntegerField(blank=True, help_text='Where old and new are passages: their place.', null=True),
        ),
        migrations.AddField(
            model_name='character',
            name='companion',
            field=models.BooleanField(default=False, help_text="Beside its seat's own character or, with no seat, the whole party's.", verbose_name='companion'),
        ),
        migrations.AddField(
            model_name='item',
            name='pinned',
            field=models.BooleanField(default=False, verbose_name='pinned'),
        ),
        migrations.AddField(
            model_name='item',
            name='place',
            field=sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list'),
        ),
        migrations.AddField(
            model_name='seat',
            name='present_at_start',
            field=models.PositiveIntegerField(default=0, help_text="The latest game session's number if it began with this seat present, or 0."),
        ),
        migrations.CreateModel(
            name='Affliction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('pinned', models.BooleanField(default=False, verbose_name='pinned')),
                ('place', sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.character')),
            ],
            options={
                'verbose_name': 'condition',
                'ordering': ['place', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Condition',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=40, verbose_name='name')),
                ('text', models.CharField(blank=True, max_length=200, verbose_name='what it means')),
                ('on', models.BooleanField(default=False, verbose_name='in play')),
                ('hinders', models.CharField(blank=True, help_text='The keys of rolls, with spaces between.', max_length=200, verbose_name='hinders')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign')),
            ],
            options={
                'verbose_name': 'condition',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Gauge',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('pinned', models.BooleanField(default=False, verbose_name='pinned')),
                ('place', sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list')),
                ('value', sheets.models.base.Number(default=0, high=999, low=-999, verbose_name='value')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.character')),
            ],
            options={
                'verbose_name': 'tracker',
                'ordering': ['place', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='LibraryItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('group', models.CharField(blank=True, max_length=200, verbose_name='group')),
                ('shown', models.BooleanField(default=False, verbose_name='shown to players')),
                ('quantity', sheets.models.base.Number(default=1, high=999999999, low=0, verbose_name='quantity')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign')),
            ],
            options={
                'verbose_name': 'item',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='LibraryTable',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('group', models.CharField(blank=True, max_length=200, verbose_name='group')),
                ('shown', models.BooleanField(default=False, verbose_name='shown to players')),
                ('dice', models.CharField(blank=True, max_length=200, verbose_name='dice')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('replaces', models.CharField(blank=True, help_text="The game's own table that it stands for.", max_length=200, validators=[django.core.validators.RegexValidator(re.compile('^[-a-zA-Z0-9_]+\\Z'), 'Enter a valid “slug” consisting of letters, numbers, underscores or hyphens.', 'invalid')], verbose_name='replaces')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign')),
            ],
            options={
                'verbose_name': 'table',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Tracker',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=40, verbose_name='name')),
                ('text', models.CharField(blank=True, max_length=200, verbose_name='what it means')),
                ('on', models.BooleanField(default=False, verbose_name='in play')),
                ('shared', models.BooleanField(default=False, verbose_name='one for the whole table')),
                ('low', sheets.models.base.Number(default=0, high=999, low=-999, verbose_name='least')),
                ('high', sheets.models.base.Number(default=5, high=999, low=-999, verbose_name='most')),
                ('start', sheets.models.base.Number(default=0, high=999, low=-999, verbose_name='starts at')),
                ('by_role', models.CharField(blank=True, help_text='A number for each role, in their order.', max_length=200, verbose_name='most, by role')),
                ('refills', models.CharField(blank=True, choices=[('scene', 'when a scene ends'), ('day', 'on a new day'), ('rest', 'at a rest'), ('session', 'when a game session begins')], max_length=10, verbose_name='refills')),
                ('resets', models.BooleanField(default=False, verbose_name='goes back to its start instead')),
                ('value', sheets.models.base.Number(default=0, help_text='Of a shared one.', high=999, low=-999, verbose_name='value')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign')),
            ],
            options={
                'verbose_name': 'tracker',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Knock',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(help_text='Both screens show it, so that the GM knows whose phone asks.', max_length=4)),
                ('answer', models.CharField(choices=[('none', 'None'), ('let_in', 'Let In'), ('refused', 'Refused'), ('withdrawn', 'Withdrawn')], default='none', max_length=10)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='knocks', to='sheets.campaign')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='knocks', to='sheets.seat')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='knocks', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.CheckConstraint(condition=models.Q(('answer__in', ['none', 'let_in', 'refused', 'withdrawn'])), name='knock_answer')],
            },
        ),
    ]
