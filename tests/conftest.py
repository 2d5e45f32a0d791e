import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from scoring.actions.clubs import create_club
from scoring.models import Role

from .helpers import client_for

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def club(db):
    return create_club()


@pytest.fixture
def owner(club):
    return client_for(club, Role.OWNER)


@pytest.fixture
def scorer(club):
    return client_for(club, Role.SCORE)


@pytest.fixture
def watcher(club):
    return client_for(club, Role.WATCH)


@pytest.fixture
def stranger(db):
    return Client()
