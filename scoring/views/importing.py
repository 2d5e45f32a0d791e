"""The Import and export page, and an import's preview and confirmation."""

from dataclasses import asdict, replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from scoring.access import Request, require_member
from scoring.models import Club, Role
from scoring.rules.reading import Refusal
from scoring.transfer import dates, limits, text_files, uploads
from scoring.transfer.importing import check_size, import_contents, read_file
from scoring.transfer.incoming import Answers, Faults, Question
from scoring.transfer.plan import plan_import
from scoring.transfer.preview import preview_of


@require_safe
def transfer(request: Request) -> HttpResponse:
    club = require_member(request, Role.SCORE).club
    uploads.sweep()
    return render(request, "transfer/transfer.html", _about(club))


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: Request) -> HttpResponse:
    club = require_member(request, Role.OWNER).club
    if request.method == "POST":
        return _receive(request, club)
    answers, token = _answers(request.GET), request.GET.get("upload", "")
    if not token:
        return redirect("transfer")
    try:
        with uploads.reopen(club, token) as file:
            plan = plan_import(club, read_file(file, answers, club.zone))
    except Question as question:
        context = {"question": question, "carried": _carried(token, answers, question.answer)}
        return render(request, "transfer/question.html", context)
    except Refusal as refusal:
        # After a wrong answer, Back must still lead to the question.
        if answers == Answers():
            uploads.forget(club, token)
        return _refused(request, club, refusal)
    context = {
        "plan": plan,
        "preview": preview_of(plan, club),
        "carried": _carried(token, answers),
        "ask_encoding": _address(token, replace(answers, encoding=text_files.ASK)),
        "ask_dates": answers.dates and _address(token, replace(answers, dates="")),
    }
    return render(request, "transfer/preview.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: Request) -> HttpResponse:
    """The file is left to be swept, so that a second tap is told that it has been imported."""
    club = require_member(request, Role.OWNER).club
    if request.method != "POST":
        return redirect("transfer")
    try:
        with uploads.reopen(club, request.POST.get("upload", "")) as file:
            plan = import_contents(club, read_file(file, _answers(request.POST), club.zone))
    except Refusal as refusal:
        return _refused(request, club, refusal)
    messages.success(request, plan.told())
    return redirect("history" if plan.new or plan.longer or plan.new_drives else "transfer")


def _receive(request: Request, club: Club) -> HttpResponse:
    """The question and the preview have addresses of their own, so that Back and Reload work."""
    try:
        return redirect(_address(_keep_upload(request, club), Answers()))
    except Refusal as refusal:
        return _refused(request, club, refusal)


def _address(token: str, answers: Answers) -> str:
    return reverse("preview_import", query=_carried(token, answers))


def _keep_upload(request: Request, club: Club) -> str:
    upload = request.FILES.get("file")
    if upload is None:
        raise Refusal("Choose a file first.")
    check_size(upload.size or 0)
    return uploads.keep(club, upload.chunks())


def _answers(given: QueryDict) -> Answers:
    order = given.get("dates", "")
    encoding = given.get("encoding", "")
    return Answers(
        dates=order if order in dates.ORDERS else "",
        encoding=encoding if encoding in (*text_files.ENCODINGS, text_files.ASK) else "",
        worksheet=given.get("worksheet", ""),
    )


def _carried(token: str, answers: Answers, asked: str = "") -> list[tuple[str, str]]:
    given = [(name, value) for name, value in asdict(answers).items() if value and name != asked]
    return [("upload", token), *given]


def _refused(request: Request, club: Club, refusal: Refusal) -> HttpResponse:
    context = {"faults": refusal} if isinstance(refusal, Faults) else {"fault": str(refusal)}
    return render(request, "transfer/refused.html", _about(club) | context, status=422)


def _about(club: Club) -> dict[str, Any]:
    return {
        "matches": club.matches.visible().count(),
        "drives": club.drives.visible().count(),
        "most_bytes": limits.ARCHIVE_BYTES,
        "most_rows": f"{limits.ROWS:,}",
        "spreadsheet_mb": limits.SPREADSHEET_BYTES // limits.MB,
        "archive_mb": limits.ARCHIVE_BYTES // limits.MB,
    }
