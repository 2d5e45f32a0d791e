"""The page that gets the phones in, as it changes by itself."""

import pytest
from django.test import Client
from django.urls import reverse

from scoring.models import Role
from tests.adapters import plug_in


def getting_the_phones_in(page, club):
    with pytest.MonkeyPatch.context() as monkeypatch:
        plug_in(monkeypatch, wlan0="192.168.77.20", nordlynx="10.5.0.2")
        page.goto(reverse("phones"))
        page.get_by_text("If a phone cannot get in").click()
        yield "waiting for a phone"
        plug_in(monkeypatch, wlan0="172.20.10.2")
        phone = Client(REMOTE_ADDR="172.20.10.3", headers={"Host": "172.20.10.2"})
        phone.get(club.link(Role.SCORE).get_absolute_url())
        page.get_by_text("address has changed").wait_for()
        page.get_by_text(" arrived").wait_for()
        yield "a phone on a new network"


TOURS = [getting_the_phones_in]
