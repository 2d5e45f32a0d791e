"""The table as the server sees it: drawing the page, saving a deal, and starting up."""

import statistics
import time
from collections.abc import Callable

from .harness import Phone, scratch_server

# Twenty deals of a rubber that is still being played: 7–6, then 4–3.
RUBBER = [7, 6] * 6 + [7] + [7, 6] * 3 + [7]
ROUNDS = 15
STARTS = 5


def milliseconds(task: Callable[[], object]) -> float:
    began = time.perf_counter()
    task()
    return (time.perf_counter() - began) * 1000


def play_rubber(phone: Phone) -> tuple[str, list[float]]:
    """Start a match and play `RUBBER`, timing each save."""
    match, times = phone.start_match(), []
    for version, tricks in enumerate(RUBBER, 1):
        began = time.perf_counter()
        reply = phone.save_deal(match, tricks, version=version)
        times.append((time.perf_counter() - began) * 1000)
        assert reply.status == 200
    return match, times


def measure() -> dict[str, float]:
    with scratch_server() as server:
        with server.phone() as phone:
            played = [play_rubber(phone) for _ in range(ROUNDS)]
            match = played[-1][0]
            assert phone.get(match).totals == [4, 3]
            pages = [milliseconds(lambda: phone.get(match)) for _ in range(300)]
        starts = []
        for _ in range(STARTS):
            server.stop()
            starts.append(milliseconds(lambda: server.start().phone().get("/")))
    return {
        "table page of 20 deals, median ms": statistics.median(pages),
        "saving a deal, median ms": statistics.median(t for _, times in played for t in times),
        "start to first page, median ms": statistics.median(starts),
    }
