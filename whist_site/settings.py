"""Settings. Everything that a user may change comes from the environment."""

import os
from pathlib import Path
from typing import Any

from . import assets, data_folder

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = data_folder.locate()

DEBUG = os.environ.get("WHIST_DEBUG") == "1"
SECRET_KEY = os.environ.get("WHIST_SECRET_KEY") or data_folder.secret_key(DATA_DIR)

# The public address of a hosted copy. Empty at home, where phones use the computer's own.
WHIST_URL = os.environ.get("WHIST_URL", "").rstrip("/")
WHIST_ALLOWED_HOSTS = os.environ.get("WHIST_ALLOWED_HOSTS", "").replace(",", " ").split()
# A laptop's address changes while it runs, so `hosts.known_hosts_only` does this check.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials.apps.SimpleAppConfig",
    "scoring",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whist_site.headers.page_headers",
    "whist_site.hosts.known_hosts_only",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "scoring.access.keyring_middleware",
]

ROOT_URLCONF = "whist_site.urls"
WSGI_APPLICATION = "whist_site.wsgi.application"

# A wheel carries the templates inside the package; a checkout has them at the top.
_PACKAGED_TEMPLATES = PACKAGE_DIR / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [
            _PACKAGED_TEMPLATES
            if _PACKAGED_TEMPLATES.is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "OPTIONS": {
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [
                        (
                            "django.template.loaders.cached.Loader",
                            ["django.template.loaders.filesystem.Loader"],
                        )
                    ],
                )
            ],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "scoring.templatetags.pages",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "scoring.access.member_context",
            ],
        },
    }
]

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.private_file(DATA_DIR, "whist.sqlite3"),
        "CONN_MAX_AGE": 600,
        "OPTIONS": {
            # Without the write lock from the start, racing writers fail instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # The default journal stays: a plain copy of a WAL database loses data.
            "init_command": "PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A session holds only the links that its browser opened, and each request checks them again.
SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Cookies ignore the port, so Django's usual names would clash with other apps on this computer.
SESSION_COOKIE_NAME = "whist_session"
CSRF_COOKIE_NAME = "whist_csrf"
CSRF_FAILURE_VIEW = "scoring.views.problems.csrf_failure"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# Browsers complain of this header over plain http, so `page_headers` sends it only over https.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
STATIC_ROOT = assets.folder_in(DATA_DIR)
STORAGES = {"staticfiles": {"BACKEND": "whist_site.storage.CollectedOrPlain"}}
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "whist_site.logs.SecretlessFormatter", "fmt": "%(asctime)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO"},
        "django.request": {"level": "ERROR"},
        "django.server": {"handlers": ["console"], "level": "INFO", "propagate": False},
        "waitress.queue": {"level": "ERROR"},
    },
}
