"""What lets the app sit on a home screen and open with no connection."""

import hashlib
import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from scoring.forms.games import ENTRY_FORMS
from scoring.templatetags.scripts import _scoring_scripts, every_page_scripts

from .printing import SHELVES

_BAIZE = "#14402f"
_OTHER_SCRIPTS = ("draft", "tally", "print", "offline")


@require_safe
@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"scoring/icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    described = {
        "name": "Whist",
        "short_name": "Whist",
        "description": "The score keeper for a real card table",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": _BAIZE,
        "theme_color": _BAIZE,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """The worker must be served from the top to cover every page, and change with each release."""
    kept = [static(f"scoring/js/{name}.js") for name in _OTHER_SCRIPTS]
    kept += sorted({script for game in ENTRY_FORMS for script in _scoring_scripts(game)})
    kept += [*every_page_scripts(), reverse("offline"), reverse("rules_index")]
    kept += [
        reverse("edition", kwargs={"slug": edition.slug})
        for shelf in SHELVES.values()
        for edition in shelf.editions
    ]
    release = hashlib.sha256(str(settings.STATIC_ROOT).encode()).hexdigest()[:12]
    config = {"release": release, "kept": kept, "offline": reverse("offline")}
    source = (
        f"const CONFIG = {json.dumps(config)};\n"
        f"importScripts({json.dumps(static('scoring/js/worker.js'))});\n"
    )
    return HttpResponse(source, "text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "offline.html")
