from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scoring", "0004_sitting_out_as_players")]

    operations = [
        migrations.AddField(
            model_name="revision", name="position", field=models.PositiveIntegerField(null=True)
        )
    ]
