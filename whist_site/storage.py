from contextlib import suppress
from pathlib import Path

from django.core.files.base import ContentFile, File
from whitenoise.storage import CompressedManifestStaticFilesStorage


class CollectedOrPlain(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names once the files are collected, and their plain names until then."""

    def read_manifest(self) -> str | None:
        # A copy hosted on PostgreSQL may have no data folder that it can use.
        with suppress(OSError):
            manifest: str | None = super().read_manifest()
            return manifest
        return None

    def stored_name(self, name: str) -> str:
        return str(self.hashed_files.get(name, name))

    def _save(self, name: str, content: "File[bytes]") -> str:
        if Path(name).match("scoring/js/*.js"):
            content.seek(0)
            content = ContentFile(slimmed(content.read()))
        return str(super()._save(name, content))


def slimmed(script: bytes) -> bytes:
    """Drop indentation and whole-line comments. Safe while no string in a script spans lines."""
    lines = (line.strip() for line in script.splitlines())
    return b"\n".join(line for line in lines if line and not line.startswith(b"//"))
