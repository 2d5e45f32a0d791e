"""A drive's changes, in words."""

from scoring.models._drives import DriveChange
from scoring.rules.reading import Json
from scoring.rules.words import listed

from ._pads import Names, sides_of, tell_tricks
from ._paper import tell_figures

_WORDS = {
    "started": "The drive was started.",
    "imported": "The drive was imported.",
    "pause": "Paused for tea.",
    "resume": "Play carried on.",
    "hide_leaders": "The leaders were hidden.",
    "show_leaders": "The leaders were shown.",
    "close": "The drive was closed.",
    "reopen": "The drive was opened again.",
    "delete": "The drive was deleted.",
    "restore": "The drive was restored.",
    "left": "{who} left.",
    "came_back": "{who} came back.",
    "handed_over": "The card of {who} was handed over.",
    "handed_back": "The card of {who} was handed back.",
    "swapped": "{who} swapped places in round {round}.",
    "redrawn": "Round {round} was drawn again.",
    "new_code": "The code for table {table} was replaced.",
}


def tell_change(change: DriveChange, names: Names) -> str:
    details = change.details
    who = listed(names[card] for card in details.get("cards", ()))
    match change.kind:
        case "result":
            return _tell_result(details, names)
        case "arrived":
            return f"{who} arrived{', with rests for the rounds missed' * details['rests']}."
        case "grouped":
            return f"Prize group of {who}: {details['group'] or 'none'}."
        case "cut" if details["card"] is None:
            return f"{details['prize']}: the cut was taken back."
        case "cut":
            return f"{details['prize']}: {names[details['card']]} won the cut."
        case "handed_in":
            told = (
                f"{names[card]} {tell_figures(now)}" + f" (was {tell_figures(was)})" * bool(was)
                for card, was, now in details["figures"]
            )
            return f"Handed in: {listed(told)}."
    return _WORDS.get(change.kind, "The drive was changed.").format_map(details | {"who": who})


def _tell_result(details: Json, names: Names) -> str:
    sides = sides_of(details["seats"], names)
    where = f"Deal {details['deal']}, table {details['table']}"
    now, was = (tell_tricks(details[key], sides) for key in ("tricks", "was"))
    if details["tricks"] is None:
        return f"{where}, taken back: {was}."
    if details["was"] is None:
        return f"{where}: {now}."
    return f"{where}, corrected: {now}. Before, {was}."
