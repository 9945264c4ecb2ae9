import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from support import command_line, run
from support.mocks import eventually
from support.pipes import PATIENCE

FOR_EVER = "START 15\nINFO timeout_turn 1000000\nYXBOARD\n2,2,2\nDONE\nINFO show_detail 1\n"


@pytest.fixture
def brain():
    pipe = subprocess.PIPE
    command = command_line("pbrain-parlour")
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as process:
        (watchdog := threading.Timer(PATIENCE, process.kill)).start()
        yield process
        watchdog.cancel()
        process.kill()


def until(brain, pattern):
    while not re.match(pattern, line := brain.stdout.readline()):
        assert line.startswith(("OK", "MESSAGE")), line


def state(brain):
    """Whether the main thread is running, by /proc."""
    return Path(f"/proc/{brain.pid}/stat").read_text().rpartition(")")[2].split()[0]


def test_lower_case_crlf_and_junk():
    lines = b"START 15\r\ninfo timeout_turn 50\r\ninfo rule 0\r\n\xff\x1b[2J\r\n" + b"x" * 200_000
    done = run("pbrain-parlour", input=lines + b"\r\nboard\r\n7,7,2\r\ndone")
    assert re.fullmatch(r"OK\n(UNKNOWN [^\x1b\n]+\n){2}\d+,\d+\n", done.stdout)
    assert (done.returncode, done.stderr) == (0, "")


def test_nothing_after_end_is_obeyed():
    assert run("pbrain-parlour", input="START 15\nBOARD\nEND\nABOUT\n").stdout == "OK\n"


def test_yxstop_ends_one_search_only(brain):
    brain.stdin.write(FOR_EVER + "YXNBEST 2\n")
    until(brain, "MESSAGE REALTIME")
    brain.stdin.write("YXSTOP\n")
    until(brain, r"\d+,\d+$")
    brain.stdin.write("INFO max_depth 7\nYXNBEST 1\n")
    brain.stdin.close()
    assert " depth 7 " in brain.stdout.read()


def test_end_is_heard_during_a_search(brain):
    brain.stdin.write(FOR_EVER + "YXNBEST 2\n")
    until(brain, "MESSAGE REALTIME")
    brain.stdin.write("END\n")
    brain.stdout.read()  # Its messages may be more than a pipe holds.
    assert brain.wait(PATIENCE) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="no /proc")
def test_pondering_gives_way_to_the_next_command(brain):
    brain.stdin.write("START 15\nINFO pondering 1\nINFO max_node 100\nTURN 2,2\n")
    until(brain, r"\d+,\d+$")
    eventually(lambda: state(brain) == "R")
    brain.stdin.write("TURN 14,14\n")
    until(brain, r"\d+,\d+$")
    brain.stdin.close()
    assert brain.wait(PATIENCE) == 0


def test_a_seed_repeats_the_swap2_opening():
    lines = "START 15\nINFO max_node 500\nSWAP2BOARD\nDONE\n"
    first, again, other = (run("pbrain-parlour", "--seed", n, input=lines).stdout for n in "112")
    assert first == again != other
