import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import scoring.models.clubs


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0005_revision_position"),
    ]

    operations = [
        migrations.CreateModel(
            name="Drive",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("day", models.DateField()),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("rules", models.JSONField()),
                ("on_paper", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("leaders_hidden", models.BooleanField(default=False)),
                ("finished", models.BooleanField(default=False)),
                ("closed", models.BooleanField(default=False)),
                ("cuts", models.JSONField(default=dict)),
                ("stamp", models.PositiveBigIntegerField(default=1)),
                ("room_stamp", models.PositiveBigIntegerField(default=1)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deleted_at", models.DateTimeField(null=True)),
                ("start_key", models.CharField(blank=True, max_length=64)),
                ("source_id", models.CharField(blank=True, max_length=64)),
                (
                    "batch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drives",
                        to="scoring.batch",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drives",
                        to="scoring.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DriveCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("group", models.CharField(blank=True, max_length=40)),
                ("withdrawn", models.BooleanField(default=False)),
                ("handed_in", models.JSONField(default=list)),
                ("stamp", models.PositiveBigIntegerField(default=1)),
                (
                    "drive",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cards",
                        to="scoring.drive",
                    ),
                ),
                (
                    "holder",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="held_cards",
                        to="scoring.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drive_cards",
                        to="scoring.player",
                    ),
                ),
                (
                    "sharer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shared_cards",
                        to="scoring.player",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="DriveChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("request_key", models.CharField(blank=True, max_length=64)),
                ("kind", models.CharField(max_length=16)),
                ("details", models.JSONField(default=dict)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("device_name", models.CharField(blank=True, max_length=32)),
                (
                    "drive",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="scoring.drive",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DriveRound",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("resting", models.JSONField(default=list)),
                (
                    "drive",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="scoring.drive",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DriveSitting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("table", models.PositiveSmallIntegerField()),
                ("seats", models.JSONField()),
                ("tricks", models.JSONField(default=list)),
                ("entered", models.PositiveSmallIntegerField(default=0)),
                (
                    "drive",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sittings",
                        to="scoring.drive",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DriveStation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.PositiveSmallIntegerField()),
                (
                    "secret",
                    models.CharField(
                        default=scoring.models.clubs.new_secret, max_length=64, unique=True
                    ),
                ),
                ("stamp", models.PositiveBigIntegerField(default=1)),
                (
                    "drive",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stations",
                        to="scoring.drive",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="drive",
            constraint=models.UniqueConstraint(
                condition=models.Q(("start_key", ""), _negated=True),
                fields=("club", "start_key"),
                name="one_drive_a_start_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="drive",
            constraint=models.UniqueConstraint(
                condition=models.Q(("source_id", ""), _negated=True),
                fields=("club", "source_id"),
                name="one_drive_a_source",
            ),
        ),
        migrations.AddConstraint(
            model_name="drivecard",
            constraint=models.UniqueConstraint(
                fields=("drive", "number"), name="one_card_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="drivechange",
            constraint=models.UniqueConstraint(
                condition=models.Q(("request_key", ""), _negated=True),
                fields=("drive", "request_key"),
                name="one_drive_change_a_request",
            ),
        ),
        migrations.AddConstraint(
            model_name="driveround",
            constraint=models.UniqueConstraint(
                fields=("drive", "number"), name="one_round_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="drivesitting",
            constraint=models.UniqueConstraint(
                fields=("drive", "round", "table"), name="one_sitting_a_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="drivestation",
            constraint=models.UniqueConstraint(
                fields=("drive", "table"), name="one_station_a_table"
            ),
        ),
    ]
