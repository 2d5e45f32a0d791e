"""The scripts that every page loads: one file once they are collected, and its parts until then."""

from django import template
from django.templatetags.static import static

register = template.Library()

# A browser opens six connections, so a seventh script would cost the table another round trip.
JOINED = "scoring/js/every-page.js"
PARTS = ("scoring/js/site.js", "scoring/js/outbox.js", "scoring/js/outbox-panel.js")


@register.simple_tag
def every_page_scripts() -> list[str]:
    is_collected = not static(JOINED).endswith(JOINED)
    return [static(name) for name in ([JOINED] if is_collected else PARTS)]
