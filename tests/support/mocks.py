"""Starting mock engines, and finding out whether any outlived its match."""

import shlex
import sys
import time
from pathlib import Path

import psutil

from support.pipes import PATIENCE

SCRIPT = Path(__file__).with_name("mock_engine.py")


def mock(habit, folder=None, options=""):
    """An ENGINE argument of `parlour match`."""
    command = [sys.executable, "-SI", str(SCRIPT), habit, *([str(folder)] if folder else [])]
    return f"{shlex.join(command)} name={habit} {options}"


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def assert_all_gone(folder):
    signed = [path.name for path in folder.iterdir() if path.name.isdigit()]
    assert signed
    eventually(lambda: not any(map(_is_running, signed)))


def _is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
