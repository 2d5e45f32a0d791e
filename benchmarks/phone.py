"""The table as a phone sees it, in Chromium: a cold load on a poor network, and a tap."""

import statistics
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.chromium import ADVICE, ARGUMENTS, PLAIN_HOST, find_chromium

from .harness import Server, scratch_server
from .table import play_rubber

LOADS = 7
TAPS = 20
POOR_NETWORK = {
    "offline": False,
    "latency": 400,
    "downloadThroughput": 400_000 / 8,
    "uploadThroughput": 400_000 / 8,
}

# The frame after the pad's last key exists is the first in which all of it has been drawn.
WATCH_FOR_PAD = """
window.padDrawn = new Promise((resolve) => {
    const drawn = () => setTimeout(() => resolve(performance.now()));
    const lastKey = () => document.querySelector("#t0-13, #save");
    const look = () => requestAnimationFrame(lastKey() ? drawn : look);
    look();
});
"""
# From the finger's lifting to the end of the first frame that has another total in it.
TIME_NEXT_TAP = """() => {
    const total = () => document.querySelector("[data-total]").textContent;
    const before = total();
    window.tapTimed = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
        const drawn = () => setTimeout(() => resolve(performance.now() - timeStamp));
        const look = () => requestAnimationFrame(() => (total() === before ? look() : drawn()));
        look();
    }, { once: true }));
}"""


def measure() -> dict[str, float]:
    with scratch_server() as server, sync_playwright() as playwright:
        executable = find_chromium(playwright)
        if executable is None:
            raise SystemExit(ADVICE)
        browser = playwright.chromium.launch(executable_path=executable, args=ARGUMENTS)
        with server.phone() as phone:
            match, _ = play_rubber(phone)
            near, far = (phone.start_match(target=25) for _ in range(2))
            scotch = phone.start_match("scotch-whist")
        figures = {}
        for game, address in {"Whist": match, "Scotch Whist": scotch}.items():
            loads = [_cold_load(_open_phone(browser, server), address) for _ in range(LOADS)]
            for name in loads[0]:
                figures[f"{game}, {name}"] = statistics.median(load[name] for load in loads)
        return figures | {
            "tap to new total, median ms": _tap(_open_phone(browser, server), near, slow=False),
            "the same on a 400 ms network": _tap(_open_phone(browser, server), far, slow=True),
        }


def _open_phone(browser: Browser, server: Server) -> Page:
    """A browser that holds the score link but has fetched nothing."""
    origin = f"http://{PLAIN_HOST}:{server.port}"
    context = browser.new_context(viewport={"width": 390, "height": 700}, base_url=origin)
    with server.phone() as phone:
        held = phone.cookies.items()
        context.add_cookies([{"name": name, "value": c.value, "url": origin} for name, c in held])
    page = context.new_page()
    # A new window loads pages of Chromium's own, which would take the processor from ours.
    page.wait_for_timeout(2000)
    return page


def _cold_load(page: Page, match: str) -> dict[str, float]:
    tools = page.context.new_cdp_session(page)
    addresses: dict[str, str] = {}
    sizes: list[int] = []

    def count(event: dict[str, Any]) -> None:
        if event["encodedDataLength"] and "stamp=" not in addresses.get(event["requestId"], ""):
            sizes.append(event["encodedDataLength"])

    tools.on(
        "Network.requestWillBeSent",
        lambda e: addresses.update({e["requestId"]: e["request"]["url"]}),
    )
    tools.on("Network.loadingFinished", count)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", POOR_NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.add_init_script(WATCH_FOR_PAD)
    page.goto(match)
    # Long enough for the rules, which are fetched afterwards, to be counted.
    page.wait_for_timeout(2000)
    figures = {
        "cold page, pad drawn and usable, ms": page.evaluate("padDrawn"),
        "cold page, scores with no server, ms": page.evaluate(
            "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
        ),
        "cold page, kB": sum(sizes) / 1000,
    }
    for visit in ("second visit", "later visits"):
        page.goto("about:blank")
        sizes.clear()
        page.goto(match)
        page.wait_for_timeout(1000)
        figures |= {f"{visit}, kB": sum(sizes) / 1000, f"{visit}, requests": len(sizes)}
    page.context.close()
    return figures


def _tap(page: Page, match: str, *, slow: bool) -> float:
    page.goto(match)
    if slow:
        tools = page.context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", POOR_NETWORK)
    times = []
    for _ in range(TAPS):
        page.evaluate(TIME_NEXT_TAP)
        page.get_by_role("button", name="Ann & Cal took 7 tricks").click()
        times.append(page.evaluate("tapTimed"))
    return float(statistics.median(times))
