#!/usr/bin/env python3
"""Django's own command line, for developers. Players use `whist`."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "whist_site.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("WHIST_DEBUG", "1")
    execute_from_command_line(sys.argv)
