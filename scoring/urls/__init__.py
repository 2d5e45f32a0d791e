"""The routes, a module for each subject."""

from . import club, companion, history, printing, table, transfer

urlpatterns = [
    *table.urlpatterns,
    *club.urlpatterns,
    *companion.urlpatterns,
    *printing.urlpatterns,
    *history.urlpatterns,
    *transfer.urlpatterns,
]
