from django.urls import path

from scoring.views import _at_the_table as views

from .table import MATCH

urlpatterns = [
    path(f"{MATCH}trumps/", views.trumps, name="trumps"),
    path(f"{MATCH}highest-wins/", views.highest_wins, name="highest_wins"),
    path("text-size/", views.text_size, name="text_size"),
]
