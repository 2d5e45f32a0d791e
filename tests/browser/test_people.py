"""Seating people by tap, and names that stay whole."""

from scoring.models import Match
from tests.helpers import start, stored_score

from .people_screens import coming_and_going
from .screens import visit
from .tapping import press

BROKEN_WORDS = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const broken = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (const word of node.data.matchAll(/\\b[A-Za-z]{2,12}\\b/g)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


def test_no_word_breaks_and_no_error_is_below_the_screen(open_phone, club):
    page = open_phone(viewport={"width": 360, "height": 568})
    for screen in coming_and_going(page, club):
        assert page.evaluate(BROKEN_WORDS) == [], screen
        for alert in page.get_by_role("alert").all():
            assert 0 < alert.bounding_box()["y"] < 200, screen


def test_the_same_guests_are_seated_again_and_a_new_date_brings_its_order(phone, club):
    start(club, 13, 13)
    visit(phone, "new_match", game="whist")
    phone.get_by_label("Seat 2 Guest").check()
    for name in ("Ann", "Bea", "Cal"):
        press(phone, name)
    press(phone, "Start match")
    phone.wait_for_url("**/matches/*/")
    visit(phone, "paper_match", game="whist")
    press(phone, "Same as last time")
    order, date = phone.get_by_label("Order of play"), phone.get_by_label("Date")
    today = date.input_value()
    date.fill("2020-02-02")
    order.wait_for(state="detached")
    date.fill(today)
    order.select_option(label="First of the day")
    phone.locator("[name=game1_0]").fill("7")
    phone.locator("[name=game1_1]").fill("3")
    press(phone, "Save match")
    phone.wait_for_url("**/report/")
    score = stored_score(Match.objects.after(None).first())
    assert (score.totals, score.sheet.table.guests) == ((7, 3), (1,))
    assert score.sheet.table.names == ("Ann", "Guest", "Bea", "Cal")
