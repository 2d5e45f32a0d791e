import errno
import io
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterable
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.management.color import supports_color
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from scoring import addresses
from scoring.actions.clubs import home_club
from scoring.addresses import DEFAULT_PORT
from scoring.management.base import WhistCommand, prepare_database
from scoring.models import Role

# Above the largest file that can be imported, whose own refusal is friendlier.
MAX_REQUEST_BYTES = 128 * 1024 * 1024


class Command(WhistCommand):
    help = "Keep score from phones on this network."
    prepares_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1" if settings.WHIST_URL else addresses.EVERY_NETWORK,
            help="listen here (default: every network, or 127.0.0.1 when WHIST_URL is set)",
        )
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="(default: %(default)s)")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *args: Any, **options: Any) -> None:
        host = options["host"] or addresses.EVERY_NETWORK
        # The port comes first: if an older Whist holds it, its database must not be upgraded.
        listener = _listen(host, options["port"])
        port = listener.getsockname()[1]
        prepare_database()
        server = _server(listener, host)
        for stop in (signal.SIGINT, signal.SIGTERM):
            # Each write is one transaction and phones resend, so there is nothing to wait for.
            signal.signal(stop, lambda *_: os._exit(0))
        if settings.WHIST_URL:
            self.stdout.write(f"Whist is serving {settings.WHIST_URL} from {host}, port {port}.")
        else:
            addresses.remember_listening(host, port)
            self._welcome(host, port, open_browser=not options["no_browser"])
        connection.close()
        server.run()

    def _welcome(self, host: str, port: int, *, open_browser: bool) -> None:
        club = home_club()
        here = addresses.own_origin(host, port)
        for_phones = addresses.phone_origin(host, port)
        score_link = (for_phones or here) + club.link(Role.SCORE).get_absolute_url()
        owner_link = here + club.link(Role.OWNER).get_absolute_url()
        advice = (
            "Scan this with a phone on the same Wi-Fi:"
            if for_phones
            else "No other device can reach this address, so it works on this computer only:"
        )
        self.stdout.write(
            f"Whist is ready. {advice}\n\n{_qr_code(score_link)}\n"
            f"Score link, for everyone at the table:\n  {score_link}\n"
            f"Owner link, to keep to yourself:\n  {owner_link}\n\n"
            f"Scores are kept in {settings.DATA_DIR}. Press Ctrl-C to stop."
        )
        if open_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[owner_link], daemon=True).start()


def _server(listener: socket.socket, host: str) -> BaseWSGIServer | MultiSocketServer:
    application = get_internal_wsgi_application()

    def knowing_host(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        return application(environ | {"whist.listening_on": host}, start_response)

    return create_server(
        knowing_host,
        sockets=[listener],
        ident="whist",
        # Idle phones keep their connections, and waitress's own limit of 100 would block.
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=MAX_REQUEST_BYTES,
        # The settings decide what to believe of a proxy, so that any WSGI server does the same.
        clear_untrusted_proxy_headers=False,
    )


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Try --port {DEFAULT_PORT}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as fault:
        if fault.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Is Whist already running? If not, try --port {port + 1}."
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {fault.strerror}.") from None
    except (TypeError, ValueError):
        raise CommandError(f"Cannot listen on {host}: it is not an address here.") from None


def _has_desktop() -> bool:
    """Without one, Python would open a text browser on top of the links."""
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs))


def _qr_code(link: str) -> str:
    drawing = io.StringIO()
    segno.make(link, micro=False).terminal(drawing, compact=True, border=2)
    # The blocks are the code's light squares, so on a light terminal it would be a negative.
    pattern = "\x1b[97;40m{}\x1b[0m\n" if supports_color() else "{}\n"
    return "".join(map(pattern.format, drawing.getvalue().splitlines()))
