"""Time from a key until gomoku's cursor has moved on a real pty, while the engine thinks."""

import argparse
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support import Terminal

GAME = "C3\nE4\nB6\nD7\n"  # Far from decided, or the engine would find a win and stop thinking.
COLUMNS = "ABCDEFGHJKLMNOPQRST"


def latencies(size, keys, home):
    """Seconds for each key. The time is that of the last byte needed to show the new cursor."""
    Path(home, "game").write_text(GAME)
    env = {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home, "TERM": "xterm-256color"}
    options = ("--colour", "white", "--level", "10", "--time", "3600", "game")
    rng, times, column = random.Random(0), [], COLUMNS.index("K")
    with Terminal("gomoku", *options, size=size, env=env, cwd=home) as terminal:
        terminal.wait_for("is thinking")
        terminal.settle()
        for _ in range(keys):
            column = (column + 1) % len(COLUMNS)
            # The cursor's name is in the bottom right corner, and so ends the frame.
            wanted, seen = f"{COLUMNS[column]}10".encode(), len(terminal.output)
            began = time.perf_counter()
            terminal.send("l")
            while wanted not in terminal.output[seen:]:
                if not terminal.read(10):
                    raise SystemExit("a key was never shown")
            times.append(terminal.heard_at - began)
            terminal.settle(rng.uniform(0.03, 0.06))
        if "is thinking" not in terminal.text:
            raise SystemExit("the engine stopped thinking before the last key")
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=200)
    keys = parser.parse_args().keys
    for size in ((80, 24), (130, 45)):
        with tempfile.TemporaryDirectory() as home:
            times = [seconds * 1000 for seconds in latencies(size, keys, home)]
        print(
            f"{size[0]}x{size[1]}: median {statistics.median(times):.1f} ms, "
            f"95th percentile {statistics.quantiles(times, n=20)[-1]:.1f} ms, of {keys} keys"
        )


if __name__ == "__main__":
    main()
