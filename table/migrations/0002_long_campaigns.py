import django.db.models.deletion
import sheets.inputs
import sheets.models.base
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sheets', '0002_long_campaigns'),
        ('table', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='CharacterEffect',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('span', models.CharField(choices=[('rounds', 'some rounds'), ('scene', 'the scene'), ('day', 'the day')], default='scene', max_length=10, verbose_name='lasts')),
                ('rounds', sheets.models.base.Number(default=0, high=99, low=0, verbose_name='rounds left')),
            ],
            options={
                'verbose_name': 'effect',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Encounter',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('group', models.CharField(blank=True, max_length=200, verbose_name='group')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='notes')),
            ],
            options={
                'verbose_name': 'encounter',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Faction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('power', sheets.models.base.Number(default=1, high=5, low=1, verbose_name='Power')),
                ('cohesion', sheets.models.base.Number(default=1, high=99, low=0, verbose_name='Cohesion')),
                ('dominion', sheets.models.base.Number(default=0, high=99999, low=0, verbose_name='Dominion')),
                ('goal', models.TextField(blank=True, max_length=20000, verbose_name='goal')),
                ('revealed', models.BooleanField(default=False, verbose_name='players see its numbers')),
                ('actions', sheets.models.base.Number(default=0, high=9999, low=0, verbose_name='actions this month')),
            ],
            options={
                'verbose_name': 'faction',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='FactionFeature',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='Feature')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
            ],
            options={
                'verbose_name': 'Feature',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='FactionProblem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='Problem')),
                ('points', sheets.models.base.Number(default=1, high=999, low=0, verbose_name='Problem points')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
            ],
            options={
                'verbose_name': 'Problem',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='FoeAttack',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('hit_bonus', sheets.models.base.Number(default=0, help_text="Added to the foe's.", high=99, low=-99, verbose_name='attack bonus')),
                ('dice', models.CharField(default='1d6', max_length=200, validators=[sheets.inputs.validate_damage_dice], verbose_name='damage dice')),
                ('straight', models.BooleanField(default=False, verbose_name='straight damage')),
                ('always_hits', models.BooleanField(default=False, verbose_name='needs no attack roll')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
            ],
            options={
                'verbose_name': 'attack',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='FoeEffect',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('span', models.CharField(choices=[('rounds', 'some rounds'), ('scene', 'the scene'), ('day', 'the day')], default='scene', max_length=10, verbose_name='lasts')),
                ('rounds', sheets.models.base.Number(default=0, high=99, low=0, verbose_name='rounds left')),
            ],
            options={
                'verbose_name': 'effect',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='FoePower',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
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
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('is_in_use', models.BooleanField(default=False, verbose_name='in use')),
            ],
            options={
                'verbose_name': 'power',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='FoeSquad',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('copies', sheets.models.base.Number(default=1, high=20, low=1, verbose_name='how many')),
            ],
            options={
                'verbose_name': 'foe',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='HazardEffect',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('span', models.CharField(choices=[('rounds', 'some rounds'), ('scene', 'the scene'), ('day', 'the day')], default='scene', max_length=10, verbose_name='lasts')),
                ('rounds', sheets.models.base.Number(default=0, high=99, low=0, verbose_name='rounds left')),
            ],
            options={
                'verbose_name': 'effect',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='HazardSquad',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('copies', sheets.models.base.Number(default=1, high=20, low=1, verbose_name='how many')),
            ],
            options={
                'verbose_name': 'hazard',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Patron',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
            ],
            options={
                'verbose_name': 'patron',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Price',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(blank=True, max_length=200, verbose_name='What it costs')),
                ('entry', models.PositiveIntegerField(default=0, help_text='The number of the roll that it bought.')),
                ('called', models.BooleanField(default=False, verbose_name='called in')),
            ],
            options={
                'verbose_name': 'Price',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Stage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deleted', models.BooleanField(default=False)),
                ('name', models.CharField(blank=True, max_length=200, verbose_name='title')),
                ('text', models.TextField(blank=True, max_length=20000, verbose_name='text')),
                ('entry', models.PositiveIntegerField(default=0, help_text='The number of a roll that it recalls, or 0.', verbose_name='roll')),
                ('shown', models.BooleanField(default=False, verbose_name='shown to players')),
            ],
            options={
                'verbose_name': 'stage',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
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
                ('bought', models.BooleanField(default=False, verbose_name='the failure was turned into a success')),
                ('power', models.CharField(blank=True, help_text='The protective power that stopped the harm.', max_length=200, verbose_name='power')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AlterModelOptions(
            name='note',
            options={'ordering': ['id'], 'verbose_name': 'page'},
        ),
        migrations.RemoveConstraint(
            model_name='roll',
            name='roll_outcome',
        ),
        migrations.AddField(
            model_name='foe',
            name='actions',
            field=sheets.models.base.Number(default=1, high=20, low=1, verbose_name='actions'),
        ),
        migrations.AddField(
            model_name='foe',
            name='actions_spent',
            field=sheets.models.base.Number(default=0, high=20, low=0, verbose_name='actions spent'),
        ),
        migrations.AddField(
            model_name='foe',
            name='attacks_each',
            field=sheets.models.base.Number(default=1, high=100, low=0, verbose_name='attacks in an action'),
        ),
        migrations.AddField(
            model_name='foe',
            name='day_essence',
            field=sheets.models.base.Number(default=0, high=999, low=0, verbose_name='committed for the day'),
        ),
        migrations.AddField(
            model_name='foe',
            name='essence',
            field=sheets.models.base.Number(default=0, high=999, low=0, verbose_name='Essence'),
        ),
        migrations.AddField(
            model_name='foe',
            name='group',
            field=models.CharField(blank=True, max_length=200, verbose_name='group'),
        ),
        migrations.AddField(
            model_name='foe',
            name='member_hit_dice',
            field=sheets.models.base.Number(default=1, high=999, low=1, verbose_name="a member's hit dice"),
        ),
        migrations.AddField(
            model_name='foe',
            name='mob',
            field=models.CharField(blank=True, choices=[('small', 'small mob'), ('large', 'large mob'), ('vast', 'vast mob')], max_length=10, verbose_name='mob'),
        ),
        migrations.AddField(
            model_name='foe',
            name='picture',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='sheets.portrait', verbose_name='picture'),
        ),
        migrations.AddField(
            model_name='foe',
            name='scene_essence',
            field=sheets.models.base.Number(default=0, high=999, low=0, verbose_name='committed for the scene'),
        ),
        migrations.AddField(
            model_name='foe',
            name='tactics',
            field=models.TextField(blank=True, max_length=20000, verbose_name='tactics, one a line'),
        ),
        migrations.AddField(
            model_name='foe',
            name='text',
            field=models.TextField(blank=True, max_length=20000, verbose_name='notes'),
        ),
        migrations.AddField(
            model_name='gamesession',
            name='recap',
            field=models.TextField(blank=True, max_length=20000, verbose_name='In your own words'),
        ),
        migrations.AddField(
            model_name='hazard',
            name='features',
            field=models.TextField(blank=True, max_length=20000, verbose_name='features, one a line'),
        ),
        migrations.AddField(
            model_name='hazard',
            name='group',
            field=models.CharField(blank=True, max_length=200, verbose_name='group'),
        ),
        migrations.AddField(
            model_name='hazard',
            name='picture',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='sheets.portrait', verbose_name='picture'),
        ),
        migrations.AddField(
            model_name='hazard',
            name='text',
            field=models.TextField(blank=True, max_length=20000, verbose_name='notes'),
        ),
        migrations.AddField(
            model_name='note',
            name='author',
            field=models.ForeignKey(blank=True, help_text='The player whose page it is.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='sheets.seat'),
        ),
        migrations.AddField(
            model_name='note',
            name='gm_text',
            field=models.TextField(blank=True, max_length=20000, verbose_name='for the GM alone'),
        ),
        migrations.AddField(
            model_name='note',
            name='group',
            field=models.CharField(blank=True, max_length=200, verbose_name='group'),
        ),
        migrations.AddField(
            model_name='note',
            name='kind',
            field=models.CharField(choices=[('person', 'person'), ('place', 'place'), ('thing', 'thing'), ('lore', 'lore'), ('faction', 'faction')], default='lore', max_length=10, verbose_name='kind'),
        ),
        migrations.AddField(
            model_name='note',
            name='picture',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='sheets.portrait', verbose_name='picture'),
        ),
        migrations.AddField(
            model_name='note',
            name='pinned',
            field=models.BooleanField(default=False, verbose_name='pinned to the dashboard'),
        ),
        migrations.AddField(
            model_name='note',
            name='shared_at',
            field=models.PositiveIntegerField(default=0, help_text='The number of the last event that handed it out.'),
        ),
        migrations.AddField(
            model_name='roll',
            name='leftover',
            field=sheets.models.base.Number(default=0, help_text='After a kill. Only GMs are told.', high=999999999, low=0, verbose_name='damage left over'),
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
        migrations.AddIndex(
            model_name='foe',
            index=models.Index(condition=models.Q(('saved', False)), fields=['campaign'], name='foe_fighting'),
        ),
        migrations.AddIndex(
            model_name='hazard',
            index=models.Index(condition=models.Q(('saved', False)), fields=['campaign'], name='hazard_fighting'),
        ),
        migrations.AddField(
            model_name='charactereffect',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='sheets.campaign'),
        ),
        migrations.AddField(
            model_name='charactereffect',
            name='character',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='effects', to='sheets.character'),
        ),
        migrations.AddField(
            model_name='encounter',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign'),
        ),
        migrations.AddField(
            model_name='faction',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='factions', to='sheets.campaign'),
        ),
        migrations.AddField(
            model_name='faction',
            name='note',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='factions', to='table.note'),
        ),
        migrations.AddField(
            model_name='factionfeature',
            name='faction',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='features', to='table.faction'),
        ),
        migrations.AddField(
            model_name='factionproblem',
            name='faction',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='problems', to='table.faction'),
        ),
        migrations.AddField(
            model_name='foeattack',
            name='foe',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='table.foe'),
        ),
        migrations.AddField(
            model_name='foeeffect',
            name='opponent',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='effects', to='table.foe'),
        ),
        migrations.AddField(
            model_name='foepower',
            name='foe',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='table.foe'),
        ),
        migrations.AddField(
            model_name='foesquad',
            name='encounter',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='table.encounter'),
        ),
        migrations.AddField(
            model_name='foesquad',
            name='opponent',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='table.foe'),
        ),
        migrations.AddField(
            model_name='hazardeffect',
            name='opponent',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='effects', to='table.hazard'),
        ),
        migrations.AddField(
            model_name='hazardsquad',
            name='encounter',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='table.encounter'),
        ),
        migrations.AddField(
            model_name='hazardsquad',
            name='opponent',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='table.hazard'),
        ),
        migrations.AddField(
            model_name='patron',
            name='character',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='sheets.character'),
        ),
        migrations.AddField(
            model_name='patron',
            name='faction',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='patrons', to='table.faction'),
        ),
        migrations.AddField(
            model_name='price',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign'),
        ),
        migrations.AddField(
            model_name='stage',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='sheets.campaign'),
        ),
        migrations.AddField(
            model_name='stage',
            name='picture',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='sheets.portrait', verbose_name='picture'),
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
