"""Runs the parts of a step on any Executor, and keeps each part's result in a file of its own."""

import contextlib
import sys
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, as_completed
from pathlib import Path

from parlour.common.errors import ParlourError
from parlour.common.files import write_file
from parlour.common.progress_bar import ProgressBar

COMMAND = "training"

Task = Callable[[], bytes]


def run_tasks(pool: Executor, tasks: Mapping[Path, Task], label: str) -> None:
    """Run each task whose file is missing, and write its bytes there as soon as they come."""
    files = {pool.submit(_timed, task): file for file, task in tasks.items() if not file.exists()}
    total, seconds = len(tasks), 0.0
    with contextlib.closing(ProgressBar(COMMAND, total, total - len(files))) as progress:
        for done, future in enumerate(as_completed(files), total - len(files) + 1):
            data, spent = future.result()
            write_file(files[future], data)
            seconds += spent
            progress.update(done, lambda: label)
    if files:
        tell(f"{label}: {len(files)} took {seconds:.0f} s of CPU")


def run_command(main: Callable[[], None]) -> None:
    try:
        main()
    except ParlourError as error:
        sys.exit(f"{COMMAND}: {error}")
    except KeyboardInterrupt:
        sys.exit("\nStopped. The same command goes on from here.")


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _timed(task: Task) -> tuple[bytes, float]:
    """Methods are compared at equal cost, and CPU time gives that even on a busy machine."""
    start = time.thread_time()
    data = task()
    return data, time.thread_time() - start
