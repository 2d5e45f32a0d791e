from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scoring", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="stamp",
            field=models.PositiveBigIntegerField(default=1),
        ),
    ]
