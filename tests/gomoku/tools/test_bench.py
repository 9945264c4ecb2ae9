import re

from support import run

# A change that alters this count alters play, and needs a match to justify it.
SIGNATURE = 345_375


def test_the_bench_count_is_pinned():
    last = run("parlour", "bench").stdout.splitlines()[-1]
    assert re.fullmatch(rf"{SIGNATURE} nodes, \d+ nodes/s", last)
