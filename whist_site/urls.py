from django.urls import include, path

urlpatterns = [path("", include("scoring.urls"))]

handler400 = "scoring.views.problems.bad_request"
handler403 = "scoring.views.problems.forbidden"
handler404 = "scoring.views.problems.not_found"
handler500 = "scoring.views.problems.server_error"
