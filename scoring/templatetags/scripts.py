"""Scripts that load together: one file once they are collected, and its parts until then."""

from django import template
from django.templatetags.static import static

from scoring.forms.games import ENTRY_FORMS
from scoring.rules.games import GAMES

register = template.Library()


def _named(names: str) -> tuple[str, ...]:
    return tuple(f"scoring/js/{name}.js" for name in names.split())


# On a poor network each request costs its headers, and small files compress badly.
JOINED = "scoring/js/every-page.js"
PARTS = _named("site kept facts outbox outbox-panel live spare")
_BUNDLES = {JOINED: PARTS} | {
    f"scoring/js/table-{game}.js": (
        *_named(f"score score-words score-fields score-{game} ahead sheet pad"),
        *filter(None, [form.pad_script]),
        *_named("table-view table"),
    )
    for game, form in ENTRY_FORMS.items()
    if GAMES[game].scores_on_phone
}


@register.simple_tag
def every_page_scripts() -> list[str]:
    return _addresses(JOINED)


@register.simple_tag(name="scoring_scripts")
def _scoring_scripts(game: str) -> list[str]:
    return _addresses(f"scoring/js/table-{game}.js") if GAMES[game].scores_on_phone else []


def _addresses(joined: str) -> list[str]:
    is_collected = not static(joined).endswith(joined)
    return [static(name) for name in ([joined] if is_collected else _BUNDLES[joined])]
