"""Refuses unknown host names, which is what stops a web site from posing as this server."""

import logging
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

from scoring.views.problems import problem

from .headers import Handler

logger = logging.getLogger(__name__)

# No one can register these on the internet. table.test is for trying plain http on one machine.
_HOME_NAMES = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", "table.test")


def known_hosts_only(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        host, _port = split_domain_port(request.get_host())
        if _is_known(host):
            return get_response(request)
        logger.warning(
            "Refused the host name %r. To allow it, add it to WHIST_ALLOWED_HOSTS.", host
        )
        advice = "Use the address that Whist showed when it started, or scan the club’s code."
        return problem(request, 400, "Whist does not answer to this name", advice)

    return middleware


def _is_known(host: str) -> bool:
    if validate_host(host, settings.WHIST_ALLOWED_HOSTS):
        return True
    if settings.WHIST_URL:
        return bool(host == urlsplit(settings.WHIST_URL).hostname)
    return "." not in host or validate_host(host, _HOME_NAMES) or _is_address(host)


def _is_address(host: str) -> bool:
    try:
        ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True
