"""Who won an evening, a period or a season."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from scoring.access import Request, require_member
from scoring.models import Role


@require_safe
def results(request: Request) -> HttpResponse:
    require_member(request, Role.WATCH)
    return redirect("players")
