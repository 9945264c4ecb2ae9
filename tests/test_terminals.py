"""Every full screen, in every kind of terminal and under every way of being interrupted."""

import os
import re
import shutil
import signal

import pytest
import wcwidth
from support import Terminal, command_line
from support.screens import SCREENS

COLOUR = re.compile(rb"\x1b\[(\d+;)*([349][0-8]|10[0-7])(;\d+)*m")
MANY_COLOURS = re.compile(rb"\x1b\[(\d+;)*[34]8;")


@pytest.fixture(params=SCREENS)
def screen(request):
    return SCREENS[request.param]


@pytest.fixture(params=["gomoku", "hangman"])
def game(request):
    """For what the screens have in common, the commands that people start most will do."""
    return SCREENS[request.param]


def leaves_cleanly(terminal, keys="\x03"):
    terminal.send(keys)
    assert terminal.wait() == 0
    terminal.assert_restored()
    with pytest.raises(ProcessLookupError):
        os.killpg(terminal.process.pid, 0)


def test_the_same_game_outlasts_resizing_redrawing_and_bad_bytes(screen):
    with screen.under_way(env={"COLUMNS": 80, "LINES": 24}) as terminal:
        for size in (80, 24), (250, 70):
            terminal.resize(20, 5)
            terminal.wait_for("Window too small")
            terminal.resize(*size)
            terminal.wait_for(lambda: screen.mark in terminal.text and "small" not in terminal.text)
        terminal.send(b"\xff\xfe\xc3\x1b[M\x43\x82\x30")
        terminal.screen.reset()
        terminal.send("\x0c")
        terminal.wait_for(screen.mark)
        leaves_cleanly(terminal)


def test_no_color(game):
    with game.under_way(env={"NO_COLOR": "1"}) as terminal:
        leaves_cleanly(terminal, "\x04")
        assert not COLOUR.search(terminal.output)


def test_the_c_locale_gets_ascii_and_needs_no_colour(screen):
    with screen.under_way(env={"LANG": "C", "NO_COLOR": "1"}) as terminal:
        leaves_cleanly(terminal)
        assert terminal.output.isascii()
        assert not COLOUR.search(terminal.output)


def test_the_linux_console_gets_16_colours(game):
    with game.under_way(env={"TERM": "linux", "COLORTERM": None}, size=(80, 25)) as terminal:
        leaves_cleanly(terminal)
        assert COLOUR.search(terminal.output)
        assert not MANY_COLOURS.search(terminal.output)
        assert not re.search(rb"\$p|\[[<>]|\?100", terminal.output)


def test_a_vt100_gets_ascii_without_colour_and_is_left_clear(game):
    with game.under_way(env={"TERM": "vt100", "COLORTERM": None}) as terminal:
        leaves_cleanly(terminal)
        assert terminal.output.isascii()
        assert not COLOUR.search(terminal.output)
        assert game.mark not in terminal.text


def test_a_dumb_terminal_gets_line_mode(screen):
    with Terminal(*screen.command.split(), env={"TERM": "dumb"}) as terminal:
        terminal.wait_for(lambda: terminal.output.endswith((b"> ", b": ", b") ", b"? ")))
        terminal.settle()  # Python overlooks a signal that comes just as it starts to read.
        leaves_cleanly(terminal)
        assert b"\x1b" not in terminal.output


def test_a_terminal_that_draws_ambiguous_signs_wide_gets_none(game, monkeypatch):
    monkeypatch.setattr("pyte.screens.wcwidth", lambda c: wcwidth.wcwidth(c, ambiguous_width=2))
    with game.under_way(size=(120, 45)) as terminal:
        terminal.wait_for(lambda: terminal.text.isascii() and game.mark in terminal.text)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_it_cleanly(game, name):
    with game.under_way() as terminal:
        terminal.process.send_signal(getattr(signal, name))
        leaves_cleanly(terminal, keys="")


def test_closing_the_window_ends_it(game):
    with game.under_way() as terminal:
        terminal.hang_up()
        assert terminal.wait() == 0


def test_suspend_then_bg_then_fg(game):
    with Terminal(
        shutil.which("bash"), "--norc", "--noediting", env={"PS1": "shell$ "}
    ) as terminal:
        terminal.wait_for("shell$")
        # With a parent in the same job, as under `make run`.
        terminal.send(f"({' '.join(command_line(*game.command.split()))}; echo status $?)\n")
        game.begin(terminal)
        terminal.send("\x1a")
        terminal.wait_for(lambda: b"Stopped" in terminal.output)
        terminal.assert_restored()
        terminal.screen.reset()
        terminal.send("bg; sleep 0.2; echo $((6 * 7))\n")
        terminal.wait_for("42")
        terminal.assert_restored()
        terminal.screen.reset()
        terminal.send("fg\n")
        terminal.wait_for(lambda: not terminal.restored and game.mark in terminal.text)
        terminal.send("\x03")
        terminal.wait_for(lambda: b"status 0" in terminal.output)
        terminal.assert_restored()


def test_suspending_with_no_shell_to_come_back_from_goes_on():
    with SCREENS["menu"].under_way() as terminal:
        terminal.screen.reset()
        terminal.send("\x1a")
        terminal.wait_for(SCREENS["menu"].mark)
        terminal.process.send_signal(signal.SIGSTOP)
        terminal.process.send_signal(signal.SIGCONT)
        leaves_cleanly(terminal)
