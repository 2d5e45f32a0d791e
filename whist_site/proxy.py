"""What a hosted copy believes of the proxy in front of it."""

import logging
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from .headers import Handler
from .logs import now_and_then

logger = logging.getLogger(__name__)
logger.addFilter(now_and_then(seconds=3600))


def visitor_behind_proxy(get_response: Handler) -> Handler:
    """Put the visitor's own address in REMOTE_ADDR. It serves rate limits, and never access."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.WHIST_URL and _is_proxy(request.META.get("REMOTE_ADDR", "")):
            # The proxy writes the last address. Any before it are the visitor's own say-so.
            last = request.headers.get("X-Forwarded-For", "").rpartition(",")[2]
            request.META["REMOTE_ADDR"] = _without_port(last.strip())
            _check_scheme(request)
        return get_response(request)

    return middleware


def _is_proxy(peer: str) -> bool:
    try:
        address = ip_address(peer)
    except ValueError:
        # A Unix socket.
        return True
    # Whist cannot speak https, so there is then sure to be a proxy, perhaps in another container.
    return address.is_loopback or (settings.SECURE_SSL_REDIRECT and not address.is_global)


def _without_port(address: str) -> str:
    if address.startswith("["):
        return address[1:].partition("]")[0]
    return address.partition(":")[0] if address.count(":") == 1 else address


def _check_scheme(request: HttpRequest) -> None:
    unsaid = "X-Forwarded-Proto" not in request.headers
    if settings.SECURE_SSL_REDIRECT and unsaid and request.path != "/healthz":
        logger.warning("Redirected a request to https. A proxy must send X-Forwarded-Proto.")
