from pathlib import Path

import pytest

import scoring
from whist_site.storage import slimmed

SCRIPTS = sorted(Path(scoring.__file__).parent.glob("static/scoring/js/*.js"))


def test_slimming_keeps_code_that_only_looks_like_a_comment():
    script = b'// Why.\nif (a) {\n\n  go("http://b");\n}\n'
    assert slimmed(script) == b'if (a) {\ngo("http://b");\n}'


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_no_string_spans_lines_so_slimming_cannot_change_one(script):
    for line in slimmed(script.read_bytes()).splitlines():
        assert line.count(b"`") % 2 == 0, line
        assert not line.endswith(b"\\"), line
