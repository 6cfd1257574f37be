import django.db.models.deletion
import sheets.models.base
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('polymorph', '0001_initial'),
        ('sheets', '0002_long_campaigns'),
    ]

    operations = [
        migrations.AlterModelOptions(
            name='feature',
            options={'ordering': ['place', 'id'], 'verbose_name': 'Feature'},
        ),
        migrations.AddField(
            model_name='feature',
            name='pinned',
            field=models.BooleanField(default=False, verbose_name='pinned'),
        ),
        migrations.AddField(
            model_name='feature',
            name='place',
            field=sheets.models.base.Number(default=0, help_text='Lines at one place go by age.', high=999999, low=-999999, verbose_name='place in the list'),
        ),
        migrations.AddField(
            model_name='persona',
            name='ship',
            field=models.BooleanField(default=False, help_text='It has a die and features, and no trackers.', verbose_name='Ship'),
        ),
        migrations.AddField(
            model_name='persona',
            name='wounded',
            field=models.BooleanField(default=False, verbose_name='Wounded'),
        ),
        migrations.CreateModel(
            name='LibraryClass',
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
                'verbose_name': 'Class',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='LibraryFeature',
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
                'verbose_name': 'Feature',
                'ordering': ['id'],
                'abstract': False,
            },
        ),
    ]
