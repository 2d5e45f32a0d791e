"""The headers that every page carries."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from scoring.templatetags._first_visit import script_hashes
from scoring.templatetags.pages import style_hashes

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'self';{scripts} style-src {styles}; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'"
)


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        styles = " ".join(style_hashes(request)) or "'none'"
        scripts = "".join(f" script-src 'self' {digest};" for digest in script_hashes(request))
        response["Content-Security-Policy"] = _POLICY.format(styles=styles, scripts=scripts)
        response["X-Robots-Tag"] = "noindex, nofollow"
        # Back must show the score as it is now, not as it was.
        response.setdefault("Cache-Control", "no-store")
        if request.is_secure():
            response["Cross-Origin-Opener-Policy"] = "same-origin"
        return response

    return middleware
