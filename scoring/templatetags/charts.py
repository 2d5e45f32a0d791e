"""Charts for any page. It must inline the "charts" stylesheet."""

from django import template

from scoring.display.charts import race
from scoring.rules.reading import Json
from scoring.rules.replay import Score

register = template.Library()


@register.inclusion_tag("charts/lines.html")
def last_race(score: Score) -> Json:
    """The race of the latest game, if any of it was dealt. The sheet beside it has the figures."""
    dealt = score.games and score.games[-1].deals
    return {"chart": race(score, score.games[-1]) if dealt else None, "keyless": True}
