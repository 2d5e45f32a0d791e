"""Prints what today's code finds in the home club, in the terms of a release's expected.json."""

import json

import django


def describe_club():
    from scoring.models import Club

    club = Club.objects.get(is_home=True)
    players = club.players.visible()
    matches = club.matches.published()
    return {
        "clubs": sorted(Club.objects.values_list("name", flat=True)),
        "time_zone": club.time_zone,
        "players": sorted(player.name for player in players),
        "retired": sorted(player.name for player in players if player.retired),
        "matches": {match.place: describe_match(match) for match in matches},
        "histories": {match.place: history_of(match) for match in matches},
        "addresses": {match.place: match.get_absolute_url() for match in matches},
    }


def describe_match(match):
    state = match.latest().state()
    score = state.score.as_json()
    return {
        "game": match.game,
        "day": match.day.isoformat(),
        "note": match.note,
        "players": [player.name for player in state.players],
        "deleted": match.deleted_at is not None,
        "status": match.status,
        "actions": [revision.action for revision in match.revisions.order_by("number")],
        "games": [
            {key: game[key] for key in ("totals", "winners", "value")} for game in score["games"]
        ],
        "points": [entry["points"] for entry in score["entries"]],
        "notes": [entry.note for entry in state.sheet.entries if entry.note],
    } | {key: score[key] for key in ("winners", "next_dealer", "rubber_points", "uncounted")}


def history_of(match):
    return [
        [
            revision.state().sheet.as_json(),
            revision.made_at.isoformat(),
            revision.device_name,
            revision.undo_to,
            revision.redo_to,
        ]
        for revision in match.revisions.order_by("number")
    ]


if __name__ == "__main__":
    django.setup()
    print(json.dumps(describe_club()))
