"""The other browser tests run the scripts as written. This runs them as `whist` serves them."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import scratch_server

from .conftest import PHONE
from .tapping import expect_totals, start_match, took


@pytest.fixture
def served(browser):
    with scratch_server() as server:
        context = browser.new_context(viewport=PHONE, base_url=f"http://localhost:{server.port}")
        page = context.new_page()
        page.goto(server.link())
        yield page
        context.close()


def test_collected_scripts_score_and_reload_with_no_connection(served):
    faults = []
    served.on("pageerror", faults.append)
    served.wait_for_function("() => navigator.serviceWorker.controller")
    start_match(served, "New Whist match", ["Ann", "Bea", "Cal", "Dev"])
    expect(served.locator("script[src*=every-page]")).to_have_count(1)
    expect(served.locator("script[src*=outbox]")).to_have_count(0)
    took(served, 9)
    expect_totals(served, 3, 0)

    served.context.set_offline(True)
    served.context.route("**", lambda route: route.abort())
    served.reload()
    took(served, 5)
    expect(served.get_by_text("Waiting: Bea & Dev took 8 tricks")).to_be_visible()

    served.context.unroute("**")
    served.context.set_offline(False)
    expect_totals(served, 3, 2)
    assert faults == []
