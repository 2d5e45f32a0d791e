"""Taking a port, and finding out who has it if that fails."""

import errno
import http.client
import socket
import sys
from contextlib import closing

from django.core.management import CommandError

from scoring import addresses
from scoring.addresses import DEFAULT_PORT

_PORTS_TRIED = 20
# A copy that was started a moment ago holds its port before it can answer.
_PATIENCE = 15
_OPEN_FILES = 4096
# Idle phones keep their connections, and waitress's own limit of 100 would block.
_CONNECTIONS = 500
_OTHER_FILES = 100


class PortTaken(CommandError):
    def __init__(self, port: int, words: str = "") -> None:
        usual = f"Port {port} is in use. Is Whist already running? If not, try --port {port + 1}."
        super().__init__(words or usual)


class AlreadyRunning(PortTaken):
    """By this release, with these scores."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.port = port


def listen(host: str, first_port: int, *, or_next: bool) -> socket.socket:
    ports = range(first_port, first_port + (_PORTS_TRIED if or_next else 1))
    # Phones and table cards know the last port, and Whist may still be running there.
    _, last_port = addresses._last_listened()
    for port in sorted(ports, key=lambda port: port != last_port):
        if listener := _take(host, port):
            return listener
        headers = _greeting(host, port)
        if headers.get(addresses._COPY_HEADER) == addresses._this_copy():
            raise AlreadyRunning(port)
        if headers.get("Server") == "whist":
            # It may be an older release, whose database must not be upgraded under it.
            raise PortTaken(port, f"Port {port} is in use by another copy of Whist. Stop it first.")
    raise PortTaken(first_port)


def room_for_connections() -> int:
    """Ask for more open files than macOS's 256, and give how many phones there is room for."""
    if sys.platform == "win32":
        return _CONNECTIONS
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (_OPEN_FILES if each == resource.RLIM_INFINITY else each for each in limits)
    files = max(soft, min(hard, _OPEN_FILES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, limits[1]))
    return min(_CONNECTIONS, max(files - _OTHER_FILES, files // 2))


def _take(host: str, port: int) -> socket.socket | None:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Try --port {DEFAULT_PORT}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as fault:
        # Windows gives the second for a port that another program has reserved.
        if fault.errno in (errno.EADDRINUSE, getattr(errno, "WSAEACCES", errno.EADDRINUSE)):
            return None
        raise CommandError(f"Cannot listen on {host}, port {port}: {fault.strerror}.") from None
    except (TypeError, ValueError):
        raise CommandError(f"Cannot listen on {host}: it is not an address here.") from None


def _greeting(host: str, port: int) -> dict[str, str]:
    """The headers of whatever has this port on this computer. It is told no secret."""
    here = "127.0.0.1" if host in addresses._EVERYWHERE else host
    try:
        with closing(http.client.HTTPConnection(here, port, timeout=_PATIENCE)) as connection:
            connection.request("GET", "/healthz")
            return dict(connection.getresponse().getheaders())
    except (OSError, http.client.HTTPException):
        return {}
