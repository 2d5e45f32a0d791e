from django.urls import path

from scoring.views._drives import organiser, table

DRIVE = "drives/<uuid:drive_id>/"
_TABLE = f"{DRIVE}tables/<int:table>/"

urlpatterns = [
    path("join/table/<str:secret>/", table.join_table, name="join_table"),
    path(DRIVE, organiser.drive_page, name="drive"),
    path(f"{DRIVE}desk/", organiser.desk, name="drive_desk"),
    # The outbox knows an Undo by its address.
    path(f"{DRIVE}desk/result/", organiser.desk_result, name="desk_result"),
    path(f"{DRIVE}desk/undo/", organiser.desk_result, name="desk_undo"),
    path(f"{DRIVE}switch/", organiser.throw_switch, name="drive_switch"),
    path(_TABLE, table.table_page, name="drive_table"),
    path(f"{_TABLE}result/", table.table_result, name="table_result"),
    path(f"{_TABLE}undo/", table.table_result, name="table_undo"),
]
