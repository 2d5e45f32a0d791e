"""Compares what programs can rely on in this tree with what they could in each release."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from unittest import mock

import griffe

ROOT = Path(__file__).resolve().parent.parent
RELEASES = {"1.0.0": "15c69a5"}
PACKAGES = ("scoring", "whist_site")


def broken_names(release: Path, tree: Path, package: str) -> Iterator[str]:
    old, new = (
        griffe.load(package, search_paths=[folder], try_relative_path=False)
        for folder in (release, tree)
    )
    for breakage in griffe.find_breaking_changes(old, new):
        # A list of routes or scripts may grow, and a limit may be corrected.
        if breakage.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
            yield f"{breakage.obj.path}: {breakage.kind.value.lower()}"


def routes_and_flags(tree: Path) -> set[str]:
    """Asked of a process of its own, since two trees cannot be imported into one."""
    with tempfile.TemporaryDirectory() as data:
        settings = {"DJANGO_SETTINGS_MODULE": "whist_site.settings", "WHIST_DATA_DIR": data}
        environment = os.environ | settings | {"PYTHONPATH": str(tree)}
        listing = subprocess.check_output([sys.executable, __file__, "--list"], env=environment)
    return set(json.loads(listing))


def _routes(patterns: Iterable[Any], prefix: str = "/") -> Iterator[str]:
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from _routes(each.url_patterns, f"{prefix}{each.pattern}")
        else:
            yield f"route {prefix}{each.pattern} ({each.name})"


def _flags(command: str) -> Iterator[str]:
    from whist_site import cli

    parsers = []

    def keep_parser(parser: argparse.ArgumentParser) -> None:
        parsers.append(parser)

    with mock.patch("argparse.ArgumentParser.print_help", keep_parser), suppress(SystemExit):
        cli.main([command, "--help"])
    for action in parsers[0]._actions:
        for flag in action.option_strings or [action.dest]:
            yield f"whist {command} {flag}"
            yield from (f"whist {command} {flag} {choice}" for choice in action.choices or ())


def _list() -> None:
    import django
    from django.urls import get_resolver

    from whist_site.cli import COMMANDS

    django.setup()
    flags = [flag for command in COMMANDS for flag in _flags(command)]
    print(json.dumps([*_routes(get_resolver().url_patterns), *flags]))


def main() -> int:
    faults = []
    for version, commit in RELEASES.items():
        with tempfile.TemporaryDirectory() as folder:
            release, archive = Path(folder, "release"), Path(folder, "release.zip")
            subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT, check=True)
            with zipfile.ZipFile(archive) as files:
                files.extractall(release)
            gone = routes_and_flags(release) - routes_and_flags(ROOT)
            faults += [f"{version}: {each} has gone" for each in sorted(gone)]
            for package in PACKAGES:
                faults += [f"{version}: {each}" for each in broken_names(release, ROOT, package)]
    print("\n".join(faults) or "Every released name, route and flag is still there.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(_list() if "--list" in sys.argv else main())
