"""Spans of dates that a club has named."""

import uuid

from django.db import models

from scoring.rules.reading import MAX_NAME

from .clubs import Club


class Season(models.Model):
    uuid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_NAME)
    # The name as `name_key` folds it.
    key = models.TextField()
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_season_a_name")]

    def __str__(self) -> str:
        return self.name
