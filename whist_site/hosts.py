"""Refuses unknown host names, which is what stops a web site from posing as this server."""

import logging
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

from scoring.views.problems import problem

from .headers import Handler, page_headers
from .logs import now_and_then

logger = logging.getLogger(__name__)
logger.addFilter(now_and_then(seconds=60))

# No one can register these on the internet. table.test is for trying plain http on one machine.
_HOME_NAMES = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", "table.test")


def known_hosts_only(get_response: Handler) -> Handler:
    refuse = page_headers(_refuse)

    def middleware(request: HttpRequest) -> HttpResponse:
        return get_response(request) if _is_known(request) else refuse(request)

    return middleware


def _refuse(request: HttpRequest) -> HttpResponse:
    proxied = " A proxy must pass on the Host of WHIST_URL." if settings.WHIST_URL else ""
    logger.warning(
        "Refused the host name %.100r. To allow it, add it to WHIST_ALLOWED_HOSTS.%s",
        _host(request) or request.headers.get("Host"),
        proxied,
    )
    advice = "Use the address that Whist showed when it started, or scan the club’s code."
    return problem(request, 400, "Whist does not answer to this name", advice)


def _host(request: HttpRequest) -> str:
    try:
        return split_domain_port(request.get_host())[0]
    except DisallowedHost:
        return ""


def _is_known(request: HttpRequest) -> bool:
    host = _host(request)
    if not host:
        return False
    public = split_domain_port(urlsplit(settings.WHIST_URL).netloc)[0]
    if host == public or validate_host(host, settings.WHIST_ALLOWED_HOSTS):
        return True
    # A monitor asks a hosted copy for its health by address, not through the proxy.
    if public and request.path != "/healthz":
        return False
    return "." not in host or validate_host(host, _HOME_NAMES) or _is_address(host)


def _is_address(host: str) -> bool:
    try:
        ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True
