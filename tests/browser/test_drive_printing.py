"""A drive's pages on paper."""

from tests.drives.helpers import at, begin

from .test_printing import check_one_side, printed


def test_how_a_drive_works_fits_one_side_with_its_wordiest_rules(club, phone):
    rules = {"deals_a_round": 3, "count": "odd_tricks", "trump_order": ["D", "NT"] * 30}
    check_one_side(phone, at("drive_rules", begin(club, **rules)))


def test_cards_print_whole_and_several_to_a_side(club, phone):
    usual, mixer = begin(club, 20), begin(club, movement="mixer")
    for route, drive, last_words, on_each_side in [
        ("drive_table_cards", usual, "Point a phone", [4, 1]),
        ("drive_score_cards", usual, "Total", [4] * 5),
        ("drive_score_cards", mixer, "Total", [2] * 4),
    ]:
        phone.goto(at(route, drive))
        for paper in ("A4", "Letter"):
            assert [side.count(last_words) for side in printed(phone, paper)] == on_each_side
