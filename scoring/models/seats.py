"""Who sits where in each match, cached from its latest revision."""

from django.db import models

from .clubs import Player
from .matches import Match


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    won = models.BooleanField(default=False)

    class Meta:
        ordering = ["match_id", "position"]
        constraints = [
            models.UniqueConstraint(fields=["match", "position"], name="one_player_a_seat")
        ]

    def __str__(self) -> str:
        return f"Seat {self.position}"
