"""Time from the start of each command to its first full screen, on an 80x24 pty."""

import argparse
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support import Terminal
from support.screens import SCREENS


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def once(screen):
    """Wall and CPU seconds until the screen is drawn, in a home folder that has nothing in it."""
    with tempfile.TemporaryDirectory() as home:
        env = {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home, "TERM": "xterm-256color"}
        env["PYTHONDONTWRITEBYTECODE"] = None
        cpu, start = cpu_of_children(), time.perf_counter()
        with Terminal(*screen.command.split(), env=env) as terminal:
            terminal.wait_for(screen.ready)
            wall = terminal.heard_at - start
    return wall, cpu_of_children() - cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    runs = parser.parse_args().runs
    print(f"{'command':<32}{'wall, ms':>10}{'worst':>8}{'CPU, ms':>10}   medians of {runs}")
    usual_hangman = SCREENS["hangman"]._replace(command="hangman")  # With the system's list.
    for screen in (*SCREENS.values(), usual_hangman):
        once(screen)  # Writes Python's bytecode, as an install does.
        walls, cpus = zip(*(once(screen) for _ in range(runs)), strict=True)
        wall, cpu = statistics.median(walls), statistics.median(cpus)
        print(
            f"{screen.command:<32}{wall * 1000:>10.0f}{max(walls) * 1000:>8.0f}{cpu * 1000:>10.0f}"
        )


if __name__ == "__main__":
    main()
