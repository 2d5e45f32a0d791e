import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import scoring.models.clubs


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("published", models.BooleanField(default=False)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("method", models.PositiveSmallIntegerField()),
                ("matches", models.PositiveIntegerField()),
                ("day", models.DateField()),
                ("played_at", models.DateTimeField()),
                ("serial", models.PositiveBigIntegerField()),
                ("figures", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("name", models.CharField(max_length=40)),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                ("is_home", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Watch"), (2, "Score"), (3, "Owner")]
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=scoring.models.clubs.new_secret, max_length=64, unique=True
                    ),
                ),
                ("revoked_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("game", models.CharField(max_length=32)),
                ("version", models.PositiveIntegerField(default=1)),
                ("stamp", models.PositiveIntegerField(default=1)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deleted_at", models.DateTimeField(null=True)),
                ("start_key", models.CharField(blank=True, max_length=64)),
                ("source_id", models.CharField(blank=True, max_length=64)),
                ("sitting_out", models.JSONField(default=list)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "In progress"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="playing",
                        max_length=16,
                    ),
                ),
                ("played_at", models.DateTimeField()),
                ("day", models.DateField()),
                ("place", models.CharField(blank=True, max_length=80)),
                ("note", models.TextField(blank=True)),
                ("summary", models.JSONField(default=dict)),
                ("words", models.TextField(blank=True, default="")),
                ("outcome", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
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
                ("retired", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("request_key", models.CharField(blank=True, max_length=64)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("started", "Started"),
                            ("imported", "Imported"),
                            ("added", "Added"),
                            ("corrected", "Corrected"),
                            ("inserted", "Inserted"),
                            ("removed", "Removed"),
                            ("changed", "Changed"),
                            ("abandoned", "Abandoned"),
                            ("resumed", "Resumed"),
                            ("undone", "Undone"),
                            ("redone", "Redone"),
                            ("deleted", "Deleted"),
                            ("restored", "Restored"),
                        ],
                        max_length=16,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("device", models.CharField(blank=True, max_length=32)),
                ("device_name", models.CharField(blank=True, max_length=32)),
                ("undo_to", models.PositiveIntegerField(null=True)),
                ("redo_to", models.PositiveIntegerField(null=True)),
                ("sheet", models.JSONField()),
                ("player_ids", models.JSONField()),
                ("played_at", models.DateTimeField()),
                ("played_on", models.DateField(null=True)),
                ("place", models.CharField(blank=True, max_length=80)),
                ("note", models.TextField(blank=True)),
                ("abandoned", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("side", models.PositiveSmallIntegerField()),
                ("won", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["match_id", "position"],
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "club",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="scoring.club",
                    ),
                ),
                ("number", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.AddConstraint(
            model_name="club",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_home", True)), fields=("is_home",), name="one_home_club"
            ),
        ),
        migrations.AddField(
            model_name="checkpoint",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="checkpoints",
                to="scoring.club",
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="batches",
                to="scoring.club",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="links", to="scoring.club"
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="batch",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="matches",
                to="scoring.batch",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="matches",
                to="scoring.club",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="rematch",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="scoring.match",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="batch",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="players",
                to="scoring.batch",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="players",
                to="scoring.club",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="merged_into",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="merged",
                to="scoring.player",
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="revisions",
                to="scoring.match",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="scoring.match",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="scoring.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="checkpoint",
            constraint=models.UniqueConstraint(
                fields=("club", "game", "method", "matches"), name="one_checkpoint_a_count"
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(
                condition=models.Q(("revoked_at", None)),
                fields=("club", "role"),
                name="one_live_link_a_role",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["club", "day", "played_at"], name="matches_by_day"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["club", "game", "day", "played_at"], name="matches_by_game"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["club", "status", "changed_at"], name="matches_by_status"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("start_key", ""), _negated=True),
                fields=("club", "start_key"),
                name="one_match_a_start_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("source_id", ""), _negated=True),
                fields=("club", "source_id"),
                name="one_match_a_source",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("merged_into", None)),
                fields=("club", "key"),
                name="one_player_a_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_revision_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("request_key", ""), _negated=True),
                fields=("match", "request_key"),
                name="one_revision_a_request",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "position"), name="one_player_a_seat"
            ),
        ),
    ]
