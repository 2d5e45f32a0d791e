from whitenoise.storage import CompressedManifestStaticFilesStorage


class CollectedOrPlain(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names once the files are collected, and their plain names until then."""

    def stored_name(self, name: str) -> str:
        return str(self.hashed_files.get(name, name))
