"""Reading sheets: defaults, limits and the words of each refusal."""

import pytest

from scoring.rules.reading import Refusal, load_json, name_key
from scoring.rules.sheet import read_sheet
from tests.helpers import NAMES, scotch_deal, written_sheet

from .tables import refusal, refusal_of_json

DEAL = scotch_deal([9, 9], [0] * 5)


@pytest.mark.parametrize(
    ("game", "sides", "rules"),
    [
        (
            "whist",
            2,
            {"preset": "standard", "target": 7, "games_to_win": 2}
            | {"honours": False, "trump_order": []},
        ),
        ("scotch_whist", 4, {"target": 41, "games_to_win": 1, "count_cards": "deal"}),
    ],
)
def test_every_default_is_written_out(game, sides, rules):
    least = {"version": 1, "game": game, "players": NAMES[:4]}
    defaults = {"rules": rules, "sides": sides, "first_dealer": 0, "entries": []}
    assert read_sheet(least).as_json() == least | defaults


def test_a_results_winners_are_always_written():
    sheet = read_sheet(written_sheet({"result": [3, 7], "note": "From the old book"}))
    assert sheet.as_json()["entries"] == [
        {"result": [3, 7], "winners": [1], "note": "From the old book"}
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2, "new": 1}, "needs a newer release"),
        ({"version": True}, '"version": 1'),
        ({"version": "1"}, '"version": 1'),
        ({"game": "bridge"}, 'not "bridge"'),
        ({"entires": []}, 'cannot have "entires"'),
        ({"rules": {"honors": True}}, 'cannot have "honors"'),
        ({"rules": {"count_cards": "deal"}}, 'cannot have "count_cards"'),
        ({"rules": {"preset": "medium"}}, "standard, short, long"),
        ({"rules": {"honours": 1}}, "true or false"),
        ({"rules": {"trump_order": ["H", "X"]}}, 'not "X"'),
        ({"players": "Ann"}, "must list its players"),
        ({"players": NAMES[:3]}, "Whist is for 4 players, not 3."),
        ({"players": [" \u200b", *NAMES[:3]]}, "cannot be blank"),
        ({"players": ["A" * 41, *NAMES[:3]]}, "40 characters at most"),
        ({"players": ["A\x00", *NAMES[:3]]}, "cannot be shown"),
        ({"sides": 4}, "4 players make 2 sides, not 4."),
        ({"first_dealer": 4}, "from 0 to 3, not 4"),
        ({"first_dealer": 10**400}, "not a huge number"),
        ({"entries": {}}, "must be a list"),
        ({"game": "scotch_whist", "players": ["Ann"]}, "for 2 to 8 players, not 1."),
        ({"game": "scotch_whist", "players": [*NAMES, "Ida"]}, "for 2 to 8 players, not 9."),
        ({"game": "scotch_whist", "players": NAMES[:6], "sides": 4}, "6, 3 or 2 sides, not 4."),
        ({"game": "scotch_whist", "rules": {"count_cards": "hand"}}, "Only two or three players"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_cause(change, message):
    assert message in refusal_of_json(written_sheet() | change)


@pytest.mark.parametrize(
    ("game", "rule", "least", "most"),
    [
        ("whist", "target", 3, 25),
        ("whist", "games_to_win", 1, 5),
        ("scotch_whist", "target", 11, 201),
        ("scotch_whist", "games_to_win", 1, 5),
    ],
)
def test_the_limits_of_each_rule(game, rule, least, most):
    for value in (least, most):
        assert getattr(read_sheet(written_sheet(game=game, **{rule: value})).rules, rule) == value
    for value in (least - 1, most + 1, float(most), str(most), True, None):
        assert f"from {least} to {most}" in refusal(game=game, **{rule: value})


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("nine", "must be a JSON object"),
        ({}, "a list of 2 numbers"),
        ({"tricks": [8, 6]}, "must add up to 13, but 8 + 6 makes 14."),
        ({"tricks": [14, -1]}, "from 0 to 13"),
        ({"tricks": [12, True]}, "not true"),
        ({"tricks": [9, 4], "honours": [3, 3]}, "must add up to 4"),
        ({"tricks": [9, 4], "trump": "hearts"}, "S, H, D, C, NT"),
        ({"tricks": [9, 4], "dealer": -1}, "from 0 to 3"),
        ({"tricks": [9, 4], "points": [3, 0]}, 'cannot have "points"'),
        ({"tricks": [9, 4], "revokes": [{"side": 2}]}, "from 0 to 1"),
        ({"tricks": [9, 4], "revokes": [{"side": 0, "penalty": "fine"}]}, 'not "fine"'),
        ({"tricks": [9, 4], "note": "n" * 501}, "500 characters at most"),
        ({"tricks": [9, 4], "note": "\x1b[2J"}, "cannot be shown"),
        ({"misdeal": False}, '"misdeal": true'),
        ({"misdeal": True, "tricks": [9, 4]}, 'cannot have "tricks"'),
        ({"adjust": [1]}, "a list of 2 numbers"),
        ({"adjust": [1, 0], "dealer": 0}, 'cannot have "dealer"'),
        ({"result": [6, 5]}, "No side reached 7"),
        ({"result": [7, 7]}, "level"),
        ({"result": [7, -1]}, "from 0 to"),
        ({"result": [7, 7], "winners": [0, 1]}, "Only one side can win"),
        ({"result": [7, 0], "winners": []}, "at least one side"),
        ({"result": [7, 0], "winners": [0, 0]}, "none twice"),
    ],
)
def test_a_faulty_whist_entry_is_refused_by_number_even_if_uncounted(entry, message):
    told = refusal(13, 13, entry)
    assert told.startswith("Entry 3: ")
    assert message in told


@pytest.mark.parametrize(
    ("entry", "count_cards", "message"),
    [
        (DEAL | {"tricks": [9, 8]}, "deal", "must add up to 18"),
        (DEAL | {"trump": "NT"}, "deal", 'not "NT"'),
        (DEAL | {"caught": {"J": 0, "A": 0, "K": 0}}, "deal", "who caught the Ten and Queen"),
        (DEAL | {"caught": DEAL["caught"] | {"9": 0}}, "deal", 'cannot have "9"'),
        (DEAL | {"caught": DEAL["caught"] | {"K": 2}}, "deal", "caught the King"),
        (DEAL | {"tricks": [[3, 3]] * 3}, "deal", "the rules count the deal"),
        (DEAL, "hand", "needed for all 3"),
        (DEAL | {"tricks": [[3, 3]] * 2}, "hand", "needed for all 3"),
        (DEAL | {"tricks": [[3, 3], [4, 3], [2, 3]]}, "hand", "hand 2 must add up to 6"),
        (DEAL | {"revokes": [{"side": 0}]}, "deal", "has no tricks"),
        ({"revokes": []}, "deal", "exactly one"),
        ({"revokes": [{"side": 0}, {"side": 1}]}, "deal", "exactly one"),
        ({"revokes": [{"side": 0, "penalty": "add"}]}, "deal", 'cannot have "penalty"'),
    ],
)
def test_a_faulty_scotch_entry_is_refused_with_its_cause(entry, count_cards, message):
    assert message in refusal(entry, game="scotch_whist", players=2, count_cards=count_cards)


def test_a_sheet_holds_five_hundred_entries():
    full = read_sheet(written_sheet(*[7] * 500))
    assert "500 at most" in refusal(*[7] * 501)
    with pytest.raises(Refusal, match="500 entries at most"):
        full.with_entries([*full.entries, full.entries[0]])


def test_names_are_tidied():
    sheet = read_sheet(written_sheet(players=["  Zoe\u0308 ", "Mary\n Ann", "Cal", "Dev"]))
    assert sheet.table.side_names == ("Zoë & Cal", "Mary Ann & Dev")


def test_spellings_of_one_name_share_a_key():
    assert name_key(" ZOE\u0308 ") == name_key("zoë") != name_key("zoe")
    assert name_key("O’Neil") == name_key("o'neil")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(b'{\n"a": }', "line 2, column 6", id="broken"),
        pytest.param(b'{"a": 1, "a": 2}', '"a" is given twice', id="repeated key"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep"),
        pytest.param(b'"Si\xe2n"', "UTF-8", id="Latin-1"),
        pytest.param(b"9" * 5000, "huge number", id="huge number"),
    ],
)
def test_what_is_not_usable_json_is_refused(content, message):
    with pytest.raises(Refusal, match=message):
        load_json(content)
