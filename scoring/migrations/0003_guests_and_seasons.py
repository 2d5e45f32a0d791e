import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0002_stamps_follow_the_clock"),
    ]

    operations = [
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("name", models.CharField(max_length=40)),
                ("key", models.TextField()),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="player",
            name="one_player_a_name",
        ),
        migrations.RenameField(
            model_name="match", old_name="sitting_out", new_name="sitting_out_ids"
        ),
        migrations.AddField(
            model_name="match",
            name="trumps",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="player",
            name="guest",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("merged_into", None)),
                fields=("club", "key", "guest"),
                name="one_player_a_name",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seasons",
                to="scoring.club",
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("club", "key"), name="one_season_a_name"),
        ),
    ]
