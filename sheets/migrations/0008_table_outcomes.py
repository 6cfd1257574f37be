from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sheets', '0007_own_sheets_made_alone'),
    ]

    operations = [
        migrations.AddField(
            model_name='librarytable',
            name='outcomes',
            field=models.TextField(blank=True, editable=False, help_text='What each result of that one does.', max_length=20000, verbose_name='outcomes'),
        ),
    ]
