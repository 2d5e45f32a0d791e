"""The routes, a module for each subject."""

from . import _at_the_table, club, companion, history, printing, table, transfer

urlpatterns = [
    *table.urlpatterns,
    *_at_the_table.urlpatterns,
    *club.urlpatterns,
    *companion.urlpatterns,
    *printing.urlpatterns,
    *history.urlpatterns,
    *transfer.urlpatterns,
]
