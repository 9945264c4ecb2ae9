"""The study tools on a real terminal."""

import re

from support import Terminal
from support.terminal import DOWN, ESCAPE, LEFT, RETURN, RIGHT

from parlour.gomoku import formats

MOVES = "h8h9i8i9j8a1a15a3g8f8k8"


def test_review_step_retry_and_save(tmp_path):
    with Terminal("parlour", "review", "--pos", MOVES, "--nodes", 2000, cwd=tmp_path) as terminal:
        terminal.wait_for("Black won.")
        terminal.send(LEFT * 5)
        terminal.wait_for("6. White A1??  blunder")
        terminal.send(DOWN)
        terminal.wait_for("Black had a win in 2.")
        terminal.send("r")
        terminal.wait_for("Find the win in 2.")
        terminal.send(DOWN * 7 + " ")
        terminal.wait_for("Not H1.")
        terminal.send(RETURN)
        terminal.wait_for("Find the win in 2.")
        terminal.send("k" * 7 + RIGHT * 3 + " ")
        terminal.wait_for("Yes, K8.")
        terminal.send(ESCAPE)
        terminal.wait_for("Review")
        terminal.send("S")
        terminal.wait_for("Save the review as:")
        terminal.send(RETURN)
        terminal.wait_for("Saved in review.sgf.")
        terminal.send("Q")
        assert terminal.wait() == 0
        terminal.assert_restored()
    assert len(formats.read(tmp_path / "review.sgf").game.moves) == 11


def test_a_long_review_can_be_stopped_and_left():
    with Terminal("parlour", "review", "--pos", "h8i9j7", "--nodes", 100_000_000) as terminal:
        terminal.wait_for("0/3")
        terminal.send(ESCAPE)
        terminal.wait_for("Stopped after 0 of 3 moves.")
        terminal.send("c")
        terminal.wait_for("Esc stop")
        terminal.send("Q")
        assert terminal.wait() == 0


def test_ctrl_c_stops_a_review_in_line_mode_and_leaves_a_prompt():
    arguments = ("review", "--plain", "--pos", "h8i9j7", "--nodes", 100_000_000)
    with Terminal("parlour", *arguments) as terminal:
        terminal.wait_for(lambda: terminal.output.endswith(b"Ctrl+C stops.\r\n"))
        terminal.send("\x03")
        terminal.wait_for("Stopped after 0 of 3 moves.")
        assert "Stopped after" in terminal.lines[2]  # Below the echoed ^C.
        terminal.send("quit\n")
        assert terminal.wait() == 0
        assert "no mistakes" not in terminal.text


def test_the_analysis_board_shows_live_lines_and_starts_a_game():
    with Terminal("parlour", "study", "--pos", "h8h9i8i9j8a1") as terminal:
        terminal.wait_for(re.compile(r"a win 2 +[GK]8"))
        terminal.send(",")
        terminal.wait_for("White to move, depth")
        terminal.send("p")
        terminal.wait_for(re.compile("Level"))
        terminal.send("Q")
        assert terminal.wait() == 0
        terminal.assert_restored()


def test_a_lesson_in_plain_ascii():
    with Terminal("parlour", "learn", env={"LC_ALL": "C", "NO_COLOR": "1"}) as terminal:
        terminal.wait_for("make five")
        terminal.send("ll ")
        terminal.wait_for("Return go on")
        terminal.send(RETURN)
        terminal.wait_for("2 of 3")
        assert terminal.text.isascii()
