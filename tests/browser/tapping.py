"""What a player does at the table."""

from playwright.sync_api import expect

expect.set_options(timeout=10_000)


def count_taps(page):
    """Count the taps that reach the page from now on. Call the result to read and reset it."""
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")
    return lambda: page.evaluate("[taps, taps = 0][0]")


def press(page, name):
    page.get_by_role("button", name=name).click()


def pick(page, *names):
    for name in names:
        page.get_by_role("radio", name=name).click()


def unfold(page, *names):
    for name in names:
        page.locator("summary").get_by_text(name, exact=True).click()


def took(page, tricks):
    """Enter a Whist deal by the tricks of Ann and Cal."""
    side, count = ("Ann & Cal", tricks) if tricks > 6 else ("Bea & Dev", 13 - tricks)
    press(page, f"{side} took {count} tricks")


def expect_totals(page, *totals, **options):
    expect(page.locator("[data-total]")).to_have_text([str(total) for total in totals], **options)


def start_match(page, link, names, *choices):
    page.get_by_role("link", name=link, exact=True).click()
    pick(page, *choices)
    for number, name in enumerate(names, 1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    press(page, "Start match")
    page.locator("[data-total]").first.wait_for()


def spoil_saves(page, how):
    """Put a faulty network under the outbox. In the script `how`, `send()` is the real one."""
    page.evaluate(f"""() => {{
        window.realFetch ??= fetch;
        window.fetch = async (...request) => {{ const send = () => realFetch(...request); {how} }};
    }}""")


def mend_saves(page):
    spoil_saves(page, "return send()")
