import django.db.models.deletion
import sheets.inputs
import sheets.models.base
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('godbound', '0001_initial'),
        ('sheets', '0002_long_campaigns'),
    ]

    operations = [
        migrations.AlterModelOptions(
            name='commitment',
            options={'ordering': ['place', 'id'], 'verbose_name': 'committed Essence'},
        ),
        migrations.AlterModelOptions(
            name='fact',
            options={'ordering': ['place', 'id'], 'verbose_name': 'Fact'},
        ),
        migrations.AlterModelOptions(
            name='gift',
            options={'ordering': ['place', 'id'], 'verbose_name': 'gift'},
        ),
        migrations.AlterModelOptions(
            name='project',
            options={'ordering': ['place', 'id'], 'verbose_name': 'project'},
        ),
        migrations.AlterModelOptions(
            name='weapon',
            options={'ordering': ['place', 'id'], 'verbose_name': 'weapon'},
        ),
        migrations.AlterModelOptions(
            name='word',
            options={'ordering': ['place', 'id'], 'verbose_name': 'Word'},
        ),
        migrations.AddField(
            model_name='commitment',
            name='artifact',
            field=models.CharField(blank=True, help_text="Whose Essence it is, if not the hero's.", max_length=200, verbose_name='artifact'),
        ),
        migrations.AddField(
            model_name='commitment',
            name='follows',
            field=models.BooleanField(default=False, help_text='Committed together with the point before it.'),
        ),
        migrations.AddField(
            model_name='commitment',
            name='pinned',
            field=models.BooleanField(default=False, verbose_name='pinned'),
        ),
        migrations.AddField(
            model_name='commitment',
            name='place',
            field=sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list'),
        ),
        migrations.AddField(
            model_name='commitment',
            name='secret_name',
            field=models.CharField(blank=True, help_text='In place of the name and the purpose, for the owner and the GM.', max_length=200, verbose_name='name'),
        ),
        migrations.AddField(
            model_name='fact',
            name='pinned',
            field=models.BooleanField(default=False, verbose_name='pinned'),
        ),
        migrations.AddField(
            model_name='fact',
            name='place',
            field=sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list'),
        ),
        migrations.AddField(
            model_name='gift',
            name='attribute',
            field=models.CharField(blank=True, choices=[('strength', 'Strength'), ('dexterity', 'Dexterity'), ('constitution', 'Constitution'), ('wisdom', 'Wisdom'), ('intelligence', 'Intelligence'), ('charisma', 'Charisma')], max_length=12, verbose_name='attribute'),
        ),
        migrations.AddField(
            model_name='gift',
            name='dice',
            field=models.CharField(default='1d6', max_length=200, validators=[sheets.inputs.validate_damage_dice], verbose_name='damage dice'),
        ),
        migrations.AddField(
            model_name='gift',
            name='dice_times',
            field=models.CharField(blank=True, choices=[('level', 'for each level'), ('half_level', 'for each two levels, rounded up')], max_length=10, verbose_name='those dice'),
        ),
        migrations.AddField(
            model_name='gift',
            name='halves',
            field=models.BooleanField(default=False, verbose_name='a save only halves it'),
        ),
        migrations.AddField(
            model_name='gift',
            name='or_day',
            field=models.BooleanField(default=False, verbose_name='or for the day'),
        ),
        migrations.AddField(
            model_name='gift',
            name='or_free',
            field=models.BooleanField(default=False, verbose_name='or for nothing'),
        ),
        migrations.AddField(
            model_name='gift',
            name='or_in_use',
            field=models.BooleanField(default=False, verbose_name='or while in use'),
        ),
        migrations.AddField(
            model_name='gift',
            name='or_scene',
            field=models.BooleanField(default=False, verbose_name='or for the scene'),
        ),
        migrations.AddField(
            model_name='gift',
            name='pinned',
            field=models.BooleanField(default=False, verbose_name='pinned'),
        ),
        migrations.AddField(
            model_name='gift',
            name='place',
            field=sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list'),
        ),
        migrations.AddField(
            model_name='gift',
            name='points',
            field=sheets.models.base.Number(default=1, high=20, low=1, verbose_name='points that it commits'),
        ),
        migrations.AddField(
            model_name='gift',
            name='price',
            field=sheets.models.base.Number(default=0, help_text='0 for the usual cost.', high=99, low=0, verbose_name='its own cost in gift points'),
        ),
        migrations.AddField(
            model_name='gift',
            name='resisted_by',
            field=models.CharField(blank=True, choices=[('hardiness', 'Hardiness'), ('evasion', 'Evasion'), ('spirit', 'Spirit')], max_length=10, verbose_name='targets save with'),
        ),
        migrations.AddField(
            model_name='gift',
            name='roll',
            field=models.CharField(blank=True, choices=[('attack', 'an attack'), ('damage', 'damage, with no attack roll')], max_length=10, verbose_name='rolls'),
        ),
        migrations.AddField(
            model_name='gift',
            name='several',
            field=models.BooleanField(default=False, verbose_name='several targets'),
        ),
        migrations.AddField(
            model_name='gift',
            name='source',
            field=models.CharField(choices=[('word', 'Word'), ('art', 'art'), ('artifact', 'artifact')], default='word', max_length=10, verbose_name='comes from'),
        ),
        migrations.AddField(
            model_name='gift',
            name='straight',
            field=models.BooleanField(default=False, verbose_name='straight damage'),
        ),
        migrations.AddField(
            model_name='godboundsettings',
            name='month',
            field=sheets.models.base.Number(default=0, help_text='How many have begun.', high=9999, low=0, verbose_name='month'),
        ),
        migrations.AddField(
            model_name='hero',
            name='cult_income',
            field=sheets.models.base.Number(default=0, high=999, low=0, verbose_name='Dominion a month from the cult'),
        ),
        migrations.AddField(
            model_name='hero',
            name='fury_level',
            field=sheets.models.base.Number(default=0, high=20, low=0, verbose_name='level of the last Divine Fury'),
        ),
        migrations.AddField(
            model_name='hero',
            name='fury_rounds',
            field=sheets.models.base.Number(default=0, high=99, low=0, verbose_name='rounds of Divine Fury left'),
        ),
        migrations.AddField(
            model_name='hero',
            name='other_income',
            field=sheets.models.base.Number(default=0, high=999, low=0, verbose_name='Dominion a month from other sources'),
        ),
        migrations.AddField(
            model_name='project',
            name='pinned',
            field=models.BooleanField(default=False, verbose_name='pinned'),
        ),
        migrations.AddField(
            model_name='project',
            name='place',
            field=sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list'),
        ),
        migrations.AddField(
            model_name='weapon',
            name='pinned',
            field=models.BooleanField(default=False, verbose_name='pinned'),
        ),
        migrations.AddField(
            model_name='weapon',
            name='place',
            field=sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list'),
        ),
        migrations.AddField(
            model_name='word',
            name='free',
            field=models.BooleanField(default=False, verbose_name='costs no gift points'),
        ),
        migrations.AddField(
            model_name='word',
            name='pinned',
            field=models.BooleanField(default=False, verbose_name='pinned'),
        ),
        migrations.AddField(
            model_name='word',
            name='place',
            field=sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list'),
        ),
        migrations.CreateModel(
            name='Artifact',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('pinned', models.BooleanField(default=False, verbose_name='pinned')),
                ('place', sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list')),
                ('essence', sheets.models.base.Number(default=0, high=99, low=0, verbose_name='its own Essence')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.character')),
            ],
            options={
                'verbose_name': 'artifact',
                'ordering': ['place', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Contribution',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('influence', sheets.models.base.Number(default=0, high=9999, low=0, verbose_name='Influence')),
                ('dominion', sheets.models.base.Number(default=0, high=9999, low=0, verbose_name='Dominion')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='contributions', to='sheets.campaign')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='contributions', to='sheets.character')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='contributions', to='godbound.project')),
            ],
            options={
                'verbose_name': 'project',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Language',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('pinned', models.BooleanField(default=False, verbose_name='pinned')),
                ('place', sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.character')),
            ],
            options={
                'verbose_name': 'language',
                'ordering': ['place', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='LibraryArtifact',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('group', models.CharField(blank=True, max_length=200, verbose_name='group')),
                ('shown', models.BooleanField(default=False, verbose_name='shown to players')),
                ('essence', sheets.models.base.Number(default=0, high=99, low=0, verbose_name='its own Essence')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign')),
            ],
            options={
                'verbose_name': 'artifact',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='LibraryFact',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('group', models.CharField(blank=True, max_length=200, verbose_name='group')),
                ('shown', models.BooleanField(default=False, verbose_name='shown to players')),
                ('kind', models.CharField(choices=[('origin', 'Origin'), ('profession', 'Profession'), ('affiliation', 'Affiliation'), ('learned', 'Learned')], default='learned', max_length=12, verbose_name='kind')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign')),
            ],
            options={
                'verbose_name': 'Fact',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='LibraryLanguage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('group', models.CharField(blank=True, max_length=200, verbose_name='group')),
                ('shown', models.BooleanField(default=False, verbose_name='shown to players')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign')),
            ],
            options={
                'verbose_name': 'language',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='LibraryPower',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('group', models.CharField(blank=True, max_length=200, verbose_name='group')),
                ('shown', models.BooleanField(default=False, verbose_name='shown to players')),
                ('word', models.CharField(blank=True, help_text='By name, as it may be a Word that the hero has not bound.', max_length=200, verbose_name='Word')),
                ('greater', models.BooleanField(default=False, verbose_name='greater')),
                ('free', models.BooleanField(default=False, verbose_name='costs no gift points')),
                ('cost', models.CharField(blank=True, choices=[('in_use', 'while in use'), ('scene', 'for the scene'), ('day', 'for the day')], default='scene', max_length=10, verbose_name='commits Essence')),
                ('timing', models.CharField(blank=True, choices=[('constant', 'constant'), ('instant', 'instant'), ('on_turn', 'on your turn'), ('action', 'action'), ('smite', 'smite')], max_length=10, verbose_name='timing')),
                ('protects', models.CharField(blank=True, choices=[('hardiness', 'Hardiness'), ('evasion', 'Evasion'), ('spirit', 'Spirit'), ('any', 'any save')], max_length=10, verbose_name='stands in for a save')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('source', models.CharField(choices=[('word', 'Word'), ('art', 'art'), ('artifact', 'artifact')], default='word', max_length=10, verbose_name='comes from')),
                ('points', sheets.models.base.Number(default=1, high=20, low=1, verbose_name='points that it commits')),
                ('or_free', models.BooleanField(default=False, verbose_name='or for nothing')),
                ('or_in_use', models.BooleanField(default=False, verbose_name='or while in use')),
                ('or_scene', models.BooleanField(default=False, verbose_name='or for the scene')),
                ('or_day', models.BooleanField(default=False, verbose_name='or for the day')),
                ('roll', models.CharField(blank=True, choices=[('attack', 'an attack'), ('damage', 'damage, with no attack roll')], max_length=10, verbose_name='rolls')),
                ('dice', models.CharField(default='1d6', max_length=200, validators=[sheets.inputs.validate_damage_dice], verbose_name='damage dice')),
                ('dice_times', models.CharField(blank=True, choices=[('level', 'for each level'), ('half_level', 'for each two levels, rounded up')], max_length=10, verbose_name='those dice')),
                ('attribute', models.CharField(blank=True, choices=[('strength', 'Strength'), ('dexterity', 'Dexterity'), ('constitution', 'Constitution'), ('wisdom', 'Wisdom'), ('intelligence', 'Intelligence'), ('charisma', 'Charisma')], max_length=12, verbose_name='attribute')),
                ('straight', models.BooleanField(default=False, verbose_name='straight damage')),
                ('several', models.BooleanField(default=False, verbose_name='several targets')),
                ('resisted_by', models.CharField(blank=True, choices=[('hardiness', 'Hardiness'), ('evasion', 'Evasion'), ('spirit', 'Spirit')], max_length=10, verbose_name='targets save with')),
                ('halves', models.BooleanField(default=False, verbose_name='a save only halves it')),
                ('price', sheets.models.base.Number(default=0, help_text='0 for the usual cost.', high=99, low=0, verbose_name='its own cost in gift points')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign')),
            ],
            options={
                'verbose_name': 'power',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='LibraryProject',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('group', models.CharField(blank=True, max_length=200, verbose_name='group')),
                ('shown', models.BooleanField(default=False, verbose_name='shown to players')),
                ('scope', models.IntegerField(choices=[(1, 'village, 1'), (2, 'city, 2'), (4, 'region, 4'), (8, 'nation, 8'), (16, 'realm, 16')], default=1, verbose_name='scope')),
                ('resistance', sheets.models.base.Number(default=0, high=999, low=0, verbose_name='resistance')),
                ('difficulty', models.IntegerField(choices=[(1, 'plausible, ×1'), (2, 'improbable, ×2'), (4, 'impossible, ×4')], default=1, verbose_name='difficulty')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign')),
            ],
            options={
                'verbose_name': 'project',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='LibraryWeapon',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('group', models.CharField(blank=True, max_length=200, verbose_name='group')),
                ('shown', models.BooleanField(default=False, verbose_name='shown to players')),
                ('dice', models.CharField(default='1d6', max_length=200, validators=[sheets.inputs.validate_damage_dice], verbose_name='damage dice')),
                ('attribute', models.CharField(blank=True, choices=[('strength', 'Strength'), ('dexterity', 'Dexterity'), ('constitution', 'Constitution'), ('wisdom', 'Wisdom'), ('intelligence', 'Intelligence'), ('charisma', 'Charisma')], default='strength', max_length=12, verbose_name='attribute')),
                ('hit_bonus', sheets.models.base.Number(default=0, high=999, low=-99, verbose_name='attack bonus')),
                ('damage_bonus', sheets.models.base.Number(default=0, high=999, low=-99, verbose_name='damage bonus')),
                ('straight', models.BooleanField(default=False, verbose_name='straight damage')),
                ('always_hits', models.BooleanField(default=False, verbose_name='needs no attack roll')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign')),
            ],
            options={
                'verbose_name': 'weapon',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='LibraryWord',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('group', models.CharField(blank=True, max_length=200, verbose_name='group')),
                ('shown', models.BooleanField(default=False, verbose_name='shown to players')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign')),
            ],
            options={
                'verbose_name': 'Word',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
    ]
