from django.urls import path

from scoring.views._drives import corrections, new, paper, people, printing

from ._drives import DRIVE

urlpatterns = [
    path("drives/new/", new.new_drive, name="new_drive"),
    path(f"{DRIVE}people/", people.people, name="drive_people"),
    path(f"{DRIVE}corrections/", corrections.corrections, name="drive_corrections"),
    path(f"{DRIVE}corrections/result/", corrections.correct, name="drive_correct"),
    path(f"{DRIVE}paper/", paper.paper, name="drive_paper"),
    path(f"{DRIVE}print/", printing.printing, name="drive_printing"),
    path(f"{DRIVE}print/tables/", printing.table_cards, name="drive_table_cards"),
    path(f"{DRIVE}print/scores/", printing.score_cards, name="drive_score_cards"),
    path(f"{DRIVE}rules/", printing.how_it_works, name="drive_rules"),
]
