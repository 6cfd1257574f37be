from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('polymorph', '0002_long_campaigns'),
    ]

    operations = [
        migrations.AddField(
            model_name='persona',
            name='dead',
            field=models.BooleanField(default=False, verbose_name='Dead'),
        ),
    ]
