"""Around an import: a club to bring it into, how far it has come, and taking it back."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from scoring.access import Request, require_member
from scoring.models import Role
from scoring.rules.reading import Refusal
from scoring.transfer import _undoing, uploads

from .founding import TooManyClubs, found_club


@require_http_methods(["GET", "HEAD", "POST"])
def bring_in(request: Request) -> HttpResponse:
    """A browser that has a club already, as after a second tap, is not given another."""
    if request.keyring.current is None:
        if request.method != "POST":
            return redirect("home")
        try:
            with transaction.atomic():
                club = found_club(request)
        except Refusal as refusal:
            status = 429 if isinstance(refusal, TooManyClubs) else 403
            return render(request, "welcome.html", {"fault": str(refusal)}, status=status)
        request.keyring.add(club.link(Role.OWNER))
    return redirect("transfer")


@require_safe
def progress(request: Request) -> HttpResponse:
    words, percent = uploads._progress(require_member(request, Role.OWNER).club)
    return JsonResponse({"words": words, "percent": percent})


@require_http_methods(["GET", "HEAD", "POST"])
def undo(request: Request) -> HttpResponse:
    club = require_member(request, Role.OWNER).club
    if request.method == "POST":
        named = request.POST.get("batch", "")[:18]
        batch_id, warned_of = int(named) if named.isdecimal() else 0, request.POST.get("seen", "")
        try:
            with uploads._watched(club):
                messages.success(request, _undoing.undo_import(club, batch_id, warned_of))
        except _undoing.ChangedSince:
            pass
        except Refusal as refusal:
            messages.warning(request, str(refusal))
            return redirect("transfer")
        else:
            return redirect("transfer")
    batch = _undoing.latest_import(club)
    if batch is None:
        return redirect("transfer")
    context = {"batch": batch, "changed": _undoing.changed_since(batch)}
    return render(request, "transfer/undo.html", context)
