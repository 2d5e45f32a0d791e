"""Running statistics, saved part of the way through a club's history. All can be thrown away."""

from django.db import models

from .clubs import Club
from .matches import Turn


class Edition(models.Model):
    """Counts the changes to a club's results, so that figures read before one are never saved.

    A transaction locks this row last, after the club and any matches.
    """

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    number = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Edition {self.number}"


class Checkpoint(models.Model):
    """One game's statistics after its first so many finished matches."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="checkpoints", db_index=False)
    game = models.CharField(max_length=32)
    # Which release's way of counting made the figures.
    method = models.PositiveSmallIntegerField()
    matches = models.PositiveIntegerField()
    # The turn of the last of those matches.
    day = models.DateField()
    played_at = models.DateTimeField()
    serial = models.PositiveBigIntegerField()
    figures = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club", "game", "method", "matches"], name="one_checkpoint_a_count"
            )
        ]

    def __str__(self) -> str:
        return f"Checkpoint after {self.matches} matches"

    @property
    def turn(self) -> Turn:
        return Turn(self.day, self.played_at, self.serial)
