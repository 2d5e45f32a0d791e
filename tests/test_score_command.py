"""`whist score`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from whist_site.cli import main

from .helpers import scotch_deal, written_sheet

SHORT = written_sheet(
    {"tricks": [9, 4], "trump": "H", "honours": [1, 3]}, 8, preset="short", first_dealer=3
)
WELSH = written_sheet(9, players=["Siân", "Bea", "Cal", "Dev"])


@pytest.fixture
def save(tmp_path):
    def save(sheet, name="sheet.json", encoding="utf-8"):
        (tmp_path / name).write_text(json.dumps(sheet, ensure_ascii=False), encoding=encoding)
        return str(tmp_path / name)

    return save


@pytest.fixture
def score(capsys):
    def score(*arguments):
        status = main(["score", *arguments])
        return status, *capsys.readouterr()

    return score


def json_lines(printed):
    return [json.loads(line) for line in printed.splitlines()]


def only(keys, found):
    return {key: found[key] for key in keys.split()}


def test_a_sheet_is_printed_as_a_table(save, score):
    path = save(SHORT)
    status, printed, errors = score(path)
    assert (status, errors) == (0, "")
    assert [" ".join(line.split()) for line in printed.strip().splitlines()] == [
        f"{path}: Short Whist, game at 5",
        "Ann & Cal Bea & Dev",
        "Deal 1 +3 +2 Hearts; Ann & Cal: 3 odd tricks; Bea & Dev: 2 for honours",
        "Deal 2 +2 0 Ann & Cal: 2 odd tricks",
        "Total 5 2",
        "Game 1 to Ann & Cal, 5–2, a double. Ann & Cal reached 5 with 2 odd tricks.",
        "The rubber is not over.",
        "Bea deals next.",
    ]


def test_a_finished_match_names_its_winner_and_what_was_not_counted(save, score):
    deal = scotch_deal([18, 0], [0] * 5)
    _, printed, _ = score(
        save(written_sheet(deal, {"misdeal": True}, game="scotch_whist", players=2))
    )
    assert printed.strip().splitlines()[-2:] == ["Uncounted: misdeal", "Ann wins the game."]


def test_json_gives_games_entries_and_the_next_dealer(save, score):
    status, printed, _ = score("--json", save(SHORT))
    (found,) = json_lines(printed)
    assert status == 0
    assert [only("totals winners value", game) for game in found["games"]] == [
        {"totals": [5, 2], "winners": [0], "value": 2}
    ]
    assert [only("points tricks", entry) for entry in found["entries"]] == [
        {"points": [3, 2], "tricks": [9, 4]},
        {"points": [2, 0], "tricks": [8, 5]},
    ]
    state = {"winners": [], "rubber_points": None, "next_dealer": 1, "uncounted": 0}
    assert found.items() >= state.items()


def test_json_for_a_finished_rubber(save, score):
    sheet = written_sheet({"misdeal": True}, 2, 2, 7, preset="short")
    (found,) = json_lines(score(save(sheet), "--json")[1])
    state = {"winners": [1], "rubber_points": 8, "next_dealer": None, "uncounted": 1}
    assert found.items() >= state.items()
    assert [entry["tricks"] for entry in found["entries"]] == [None, [2, 11], [2, 11]]


def test_a_refusal_takes_its_line_and_the_other_files_are_still_scored(save, score):
    bad = save(written_sheet(9, {"tricks": [8, 6]}), "bad.json")
    status, printed, _ = score("--json", save(SHORT), bad, save(WELSH, "welsh.json"))
    first, second, third = json_lines(printed)
    assert status == 1
    assert (first["games"][0]["totals"], third["games"][0]["totals"]) == ([5, 2], [3, 0])
    assert second == {"error": "Entry 2: The tricks must add up to 13, but 8 + 6 makes 14."}


def test_without_json_a_refusal_goes_to_standard_error(save, score):
    bad = save([], "bad.json")
    status, printed, errors = score(bad, save(WELSH))
    assert (status, errors) == (1, f"{bad}: A sheet must be a JSON object, not a list.\n")
    assert "Siân & Cal" in printed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_files_saved_by_any_editor_are_read(save, score, encoding):
    status, printed, _ = score(save(WELSH, encoding=encoding))
    assert status == 0
    assert "Siân & Cal" in printed


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "not JSON"), (b"Ann 9", "not JSON"), (b"\x89PNG\r\n\x1a\n", "not JSON text")],
)
def test_a_file_that_is_not_json_is_refused(tmp_path, score, content, message):
    (tmp_path / "file").write_bytes(content)
    status, printed, _ = score("--json", str(tmp_path / "file"))
    assert status == 1
    assert message in json.loads(printed)["error"]


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path, score):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(21 * 1024 * 1024)
    status, _, errors = score(*(str(tmp_path / name) for name in ("missing", ".", "huge")))
    missing, folder, huge = errors.splitlines()
    assert status == 1
    assert missing.startswith(f"{tmp_path / 'missing'}: The file cannot be read")
    assert "cannot be read" in folder
    assert "too large" in huge


def test_it_asks_for_a_file(score, capsys):
    with pytest.raises(SystemExit) as stopped:
        score()
    assert stopped.value.code == 2
    assert "FILE" in capsys.readouterr().err


def test_it_makes_no_data_folder_and_suits_a_plain_terminal(tmp_path, save):
    path = save(WELSH)
    places = {name: str(tmp_path / name) for name in ("WHIST_DATA_DIR", "HOME", "XDG_DATA_HOME")}
    done = subprocess.run(
        [sys.executable, "-m", "whist_site", "score", path],
        cwd=Path(__file__).parent.parent,
        env=os.environ | places | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Si?n & Cal" in done.stdout
    assert list(tmp_path.iterdir()) == [Path(path)]
