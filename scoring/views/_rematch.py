"""A Rematch from the outbox, and the question asked when the next match is in doubt."""

from django.http import HttpResponse

from scoring.access import Request
from scoring.actions._next_match import Answer, Undecided, queued_rematch
from scoring.display.listing import listed_matches
from scoring.models import Match, Status
from scoring.rules.reading import Json, Refusal

from ._table_page import render_table
from .tickets import given_number, read_ticket


def rematch_from_outbox(request: Request, match: Match) -> HttpResponse:
    ticket, answer = read_ticket(request), read_answer(request)
    if answer.choice == "drop":
        return render_table(request, match)
    try:
        later, joined = queued_rematch(match, ticket, answer, given_number(request.POST, "since"))
    except Refusal as fault:
        return render_table(request, match, 422, fault=str(fault))
    except Undecided as asked:
        context = question_context(asked)
        response = render_table(
            request, match, 409, asking="table/rematch_question.html", **context
        )
        if asked.theirs and asked.theirs.status == Status.PLAYING:
            response["X-Next"] = asked.theirs.get_absolute_url()
        return response
    response = render_table(request, later)
    response["X-Next"] = later.get_absolute_url()
    if joined:
        response["X-Joined"] = "1"
    return response


def read_answer(request: Request) -> Answer:
    return Answer(request.POST.get("answer", ""), request.POST.get("theirs"))


def question_context(asked: Undecided) -> Json:
    sides = listed_matches([asked.theirs])[0].sides if asked.theirs else []
    return {"asked": asked, "their_sides": sides}
