from collections.abc import Iterator

from django.urls import URLPattern, path

from scoring.views import printing

from .table import MATCH


def _shelf_routes(shelf: printing.Shelf) -> Iterator[URLPattern]:
    """Each address is spelt out, so that the pages to keep for use without signal can be listed."""
    home = f"rules/{shelf.editions[0].slug}/"
    yield path(home, printing.game_rules, {"game": shelf.game}, name="rules")
    for edition in shelf.editions:
        address, slug = f"rules/{edition.slug}/", {"slug": edition.slug}
        yield path(address, printing.edition_rules, slug, name="edition")
        large = slug | {"large": True}
        yield path(f"{address}large/", printing.edition_rules, large, name="large_edition")
    for sides in shelf.sides:
        which = {"game": shelf.game, "sides": sides}
        yield path(f"{home}sheet-for-{sides}/", printing.blank_sheet, which, name="blank_sheet")


urlpatterns = [
    path("rules/", printing.rules_index, name="rules_index"),
    *(route for shelf in printing.SHELVES.values() for route in _shelf_routes(shelf)),
    path(f"{MATCH}rules/", printing.match_rules, name="match_rules"),
    path(f"{MATCH}rules/large/", printing.match_rules, {"large": True}, name="large_match_rules"),
    path(f"{MATCH}print/", printing.print_match, name="print_match"),
]
