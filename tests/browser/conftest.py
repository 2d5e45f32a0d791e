import os
import threading
import time
from pathlib import Path

import pytest
from django.core.signals import request_finished, request_started

from scoring.actions.clubs import create_club
from scoring.models import Role

from .chromium import ADVICE, ARGUMENTS, PLAIN_HOST, find_chromium
from .tapping import hurry

PHONE = {"width": 390, "height": 700}


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    executable = find_chromium(playwright)
    if executable is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(ADVICE)
    return browser_type_launch_args | {"executable_path": executable, "args": ARGUMENTS}


@pytest.fixture
def club(transactional_db):
    return create_club()


@pytest.fixture
def server_at_rest(transactional_db):
    """Wait for the last polls to end before the database is emptied beneath them."""
    serving = set()

    def begin(**kwargs):
        serving.add(threading.get_ident())

    def end(**kwargs):
        serving.discard(threading.get_ident())

    request_started.connect(begin)
    request_finished.connect(end)
    yield
    for _ in range(100):
        time.sleep(0.05)
        if not serving:
            break


@pytest.fixture
def hurried():
    """Ask for this, and no phone rests between taps. For tests that are not about rests."""


@pytest.fixture
def open_phone(request, browser, live_server, club, server_at_rest):
    """Open a browser of its own, on plain http, holding one of the club's links or none."""
    contexts, faults = [], []

    def note_policy_faults(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_phone(role=Role.SCORE, *, at="/", host=PLAIN_HOST, **options):
        base_url = f"http://{host}:{live_server.thread.port}"
        context = browser.new_context(**{"viewport": PHONE, "base_url": base_url} | options)
        contexts.append(context)
        if "hurried" in request.fixturenames:
            hurry(context)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on("console", note_policy_faults)
        page = context.new_page()
        if role:
            page.goto(club.link(role).get_absolute_url())
        if at != "/" or not role:
            page.goto(at if isinstance(at, str) else at.get_absolute_url())
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(open_phone):
    return open_phone()
