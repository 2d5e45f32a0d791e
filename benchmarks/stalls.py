"""How long a table waits behind slow pages, and a reader behind saves that wait for a lock."""

import re
import sqlite3
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from .crowd import peak_megabytes
from .harness import Phone, Reply, Server, scratch_server
from .transfer import Figures

MATCHES = 5000
AT_ONCE = 8
# A period that held every match would be answered from the checkpoints.
_PERIOD = f"/players/?since={time.gmtime().tm_year - 9}-01-01"
SLOW_PAGES = {
    "eight exports": ["/transfer/export/json/", "/transfer/export/games/"] * 4,
    "eight long periods of statistics": [_PERIOD] * AT_ONCE,
    "both at once": ["/transfer/export/json/", _PERIOD] * 4,
}
LOCKED_SECONDS = 3
_PAUSE = 0.1


def measure() -> Figures:
    with scratch_server() as server:
        made = server.run("demo", "--matches", str(MATCHES))
        made.check_returncode()
        return behind_everything(server, re.findall(r"/join/\w+/", made.stdout)[-1])


def behind_everything(server: Server, link: str) -> Figures:
    figures: Figures = {
        f"behind {name}": _behind_pages(server, link, pages) for name, pages in SLOW_PAGES.items()
    }
    figures["behind eight saves that wait for a lock"] = _behind_saves(server, link)
    return figures | {"server's peak memory, MB": peak_megabytes(server)}


def _behind_pages(server: Server, link: str, pages: list[str]) -> Figures:
    def fetch(page: str) -> None:
        with Phone(server.port) as phone:
            phone.connection.timeout = 600
            _timed(partial(phone.join(link).get, page))

    saves, tables, histories = [], [], []
    with Phone(server.port).join(link) as phone, ThreadPoolExecutor(len(pages)) as pool:
        match, began = phone.start_match(), time.perf_counter()
        fetching = [pool.submit(fetch, page) for page in pages]
        while not all(each.done() for each in fetching):
            time.sleep(_PAUSE)
            saves.append(_timed(partial(phone.save_deal, match, 8, version=1)))
            tables.append(_timed(partial(phone.get, match)))
            histories.append(_timed(partial(phone.get, "/history/")))
            match = phone.start_match()
        for each in fetching:
            each.result()
    return {
        "until all were sent, s": time.perf_counter() - began,
        "a save": _summary(saves),
        "the table": _summary(tables),
        "History": _summary(histories),
    }


def _behind_saves(server: Server, link: str) -> Figures:
    def save(match: str) -> None:
        with Phone(server.port).join(link) as phone:
            _timed(partial(phone.save_deal, match, 8, version=1))

    tables = []
    with (
        Phone(server.port).join(link) as phone,
        ThreadPoolExecutor(AT_ONCE) as pool,
        closing(sqlite3.connect(server.data_dir / "whist.sqlite3")) as holder,
    ):
        matches = [phone.start_match() for _ in range(AT_ONCE)]
        holder.execute("BEGIN IMMEDIATE")
        saving = [pool.submit(save, match) for match in matches]
        until = time.perf_counter() + LOCKED_SECONDS
        while time.perf_counter() < until:
            time.sleep(_PAUSE)
            tables.append(_timed(partial(phone.get, matches[0])))
        holder.rollback()
        for each in saving:
            each.result()
    return {"the table": _summary(tables)}


def _timed(request: Callable[[], Reply]) -> float:
    began = time.perf_counter()
    reply = request()
    assert reply.status == 200, reply.status
    return (time.perf_counter() - began) * 1000


def _summary(times: list[float]) -> Figures:
    return {"tries": len(times), "median ms": statistics.median(times), "longest ms": max(times)}
