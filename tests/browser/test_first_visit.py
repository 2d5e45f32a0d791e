"""A phone whose very first page is the table, as after scanning a match's code."""

from playwright.sync_api import expect

from benchmarks.harness import scratch_server

from .chromium import PLAIN_HOST
from .conftest import PHONE
from .tapping import expect_totals, took


def test_the_first_page_brings_its_scripts_and_later_ones_name_them(browser):
    with scratch_server() as server:
        with server.phone() as phone:
            match = phone.start_match()
        context = browser.new_context(viewport=PHONE, base_url=f"http://{PLAIN_HOST}:{server.port}")
        page, scripts, faults = context.new_page(), [], []
        page.on("request", lambda request: scripts.append(request.url))
        page.on("pageerror", faults.append)
        page.goto(f"{server.link()}?match={match.split('/')[2]}")
        page.wait_for_function("path => whist.spare.has(path)", arg=f"{match}rules/")
        assert [url for url in scripts if "every-page" in url or "table-whist" in url] == []

        context.set_offline(True)
        took(page, 9)
        expect_totals(page, 3, 0)
        context.set_offline(False)
        expect(page.locator("#status")).to_contain_text("Saved")
        page.reload()
        took(page, 5)
        expect_totals(page, 3, 2)
        assert any("table-whist" in url for url in scripts)
        assert faults == []
        context.close()
