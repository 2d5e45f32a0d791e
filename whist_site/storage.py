from contextlib import suppress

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
