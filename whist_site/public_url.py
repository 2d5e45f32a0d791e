"""Reads WHIST_URL, the public address of a hosted copy."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

_USUAL_PORTS = {"http": 80, "https": 443}


def origin_of(given: str) -> str:
    """The address as a browser spells it in its Origin header."""
    if not given.strip():
        return ""
    try:
        return _origin(given.strip())
    except ValueError:
        raise ImproperlyConfigured(
            "WHIST_URL must be an address such as https://whist.example.org, with no path after it."
        ) from None


def _origin(given: str) -> str:
    parts = urlsplit(given)
    host = (parts.hostname or "").rstrip(".").encode("idna").decode()
    host = f"[{host}]" if ":" in host else host
    extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if parts.scheme not in _USUAL_PORTS or not split_domain_port(host)[0] or extras:
        raise ValueError(given)
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"
