import io

import pytest

from parlour.common.lines import ask, confirm, say
from parlour.common.tui.ascii import plain_drawing, plain_text


@pytest.fixture
def typed(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


def test_answers_lose_their_wrapping_and_end_with_none(typed, capsys):
    typed("\ufeff a \r\n\nb")
    assert [ask(), ask(), ask(), ask()] == ["a", "", "b", None]
    assert capsys.readouterr().out == "> \n" * 4


def test_an_endless_line_is_one_short_answer(typed):
    typed("x" * 100_000 + "\nnext\n")
    assert len(ask()) < 5000
    assert ask() == "next"


@pytest.mark.parametrize(
    ("text", "answer"), [("Y\n", True), ("what\nno\n", False), ("\n", False), ("", False)]
)
def test_confirm(typed, text, answer):
    typed(text)
    assert confirm("Again?") is answer


def test_nothing_said_can_steer_the_terminal(capsys):
    say("a\x1b[2Jb", "c")
    assert capsys.readouterr().out == "a?[2Jb\nc\n"


def test_ascii_stand_ins_keep_their_cells():
    assert plain_drawing("╭─●○│ café") == "+-XO| café"
    assert plain_text("┼ cafe\u0301 é 漢 я") == "+ cafe e ?? ?"
