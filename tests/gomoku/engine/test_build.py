"""Cython only hints at a missing `noexcept`, which makes threads queue for the GIL."""

import re
from pathlib import Path

from parlour.gomoku import engine


def test_every_function_that_runs_without_the_gil_is_noexcept():
    declarations = "".join(path.read_text() for path in Path(engine.__file__).parent.glob("*.pxd"))
    qualifiers = re.findall(r"\)( noexcept)? nogil", declarations)
    assert qualifiers
    assert all(qualifiers)
