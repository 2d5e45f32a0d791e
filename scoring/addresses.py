"""The addresses at which other phones can reach this server."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from ._networks import networks

DEFAULT_PORT = 8000
EVERY_NETWORK = "0.0.0.0"

_EVERYWHERE = (EVERY_NETWORK, "::")
_LAST_LISTENED = "last-address"


def network_addresses() -> list[str]:
    """This computer's own IPv4 addresses, the likeliest to be on the home network first."""
    return [network.address for network in networks()]


def is_this_computer(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def origin(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_origin(listening_on: str, port: int) -> str:
    """Where this computer's own browser finds the server."""
    return origin("localhost" if listening_on in _EVERYWHERE else listening_on, port)


def phone_origin(listening_on: str, port: int | str) -> str | None:
    """Where a phone finds a server that listens on this host, if a phone can reach it at all."""
    if listening_on in _EVERYWHERE:
        return next((origin(each.address, port) for each in networks() if each.real), None)
    return None if is_this_computer(listening_on) else origin(listening_on, port)


def shared_origin(request: HttpRequest) -> str | None:
    """The origin to put in links for other people, even if this page was opened as localhost."""
    if settings.WHIST_URL:
        return str(settings.WHIST_URL)
    host, port = split_domain_port(request.get_host())
    if not is_this_computer(host):
        return f"{request.scheme}://{request.get_host()}"
    return phone_origin(request.META.get("whist.listening_on", EVERY_NETWORK), port or 80)


def remember_listening(host: str, port: int) -> None:
    with suppress(OSError):
        (settings.DATA_DIR / _LAST_LISTENED).write_text(f"{host} {port}\n")


def home_origin(port: int | None = None) -> str:
    """For a command that is not itself the server: where the server listened last."""
    try:
        host, last_port = (settings.DATA_DIR / _LAST_LISTENED).read_text().split()
        port = port or int(last_port)
    except (OSError, ValueError):
        host, port = EVERY_NETWORK, port or DEFAULT_PORT
    return phone_origin(host, port) or own_origin(host, port)
