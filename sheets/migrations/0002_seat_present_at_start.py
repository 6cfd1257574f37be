from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sheets', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='seat',
            name='present_at_start',
            field=models.PositiveIntegerField(default=0, help_text="The latest game session's number if it began with this seat present, or 0."),
        ),
    ]
