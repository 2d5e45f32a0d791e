"""Keeps the secret part of a link out of every log line."""

import logging
import re

_SECRET = re.compile(r"(/join/)[^/\s'\"]+", re.IGNORECASE)


class SecretlessFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1[secret]", super().format(record))
