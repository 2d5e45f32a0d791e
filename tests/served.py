"""Fixtures for browser tests that share one real server, and may really stop it."""

import pytest

from benchmarks.harness import scratch_server


@pytest.fixture(scope="session")
def laptop():
    with scratch_server() as server:
        yield server


@pytest.fixture
def server(laptop):
    """Running, even if the last test failed while it was stopped."""
    return laptop if laptop.process.poll() is None else laptop.start()
