"""The table here and in release 1.0.0, asked in turn so that both meet the same noise."""

import statistics
import subprocess
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from .harness import Server
from .table import ROUNDS, milliseconds, play_rubber
from .transfer import Figures

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "15c69a5"
PAGES = 1000


def measure() -> Figures:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="whist-")))
        old = folder / "code"
        subprocess.run(["git", "clone", "--quiet", ROOT, old], check=True)
        subprocess.run(["git", "-C", old, "checkout", "--quiet", RELEASE], check=True)
        phones = []
        for name, code in (("then", old), ("now", ROOT)):
            server = stack.enter_context(Server(folder / name, PYTHONPATH=str(code)))
            phones.append(stack.enter_context(server.phone()))
        rubbers = [[play_rubber(phone) for phone in phones] for _ in range(ROUNDS)]
        opening = [
            partial(phone.get, match) for phone, (match, _) in zip(phones, rubbers[-1], strict=True)
        ]
        pages = [[milliseconds(each) for each in opening] for _ in range(PAGES)]
    return {
        "table page of 20 deals": _compared(pages),
        "saving a deal": _compared([[statistics.median(t) for _, t in each] for each in rubbers]),
    }


def _compared(pairs: list[list[float]]) -> Figures:
    then, now = map(statistics.median, zip(*pairs, strict=True))
    return {"1.0.0, median ms": then, "now, median ms": now, "change, %": 100 * (now / then - 1)}
