"""Which full-screen view draws which page."""

from parlour.common.tui.view import AnyView
from parlour.hangman.play.guessing import Puzzle
from parlour.hangman.ui.guessing import GuessingView


def view_for(content: object) -> type[AnyView]:
    if isinstance(content, Puzzle):
        return GuessingView
    from parlour.hangman.ui.answering import AnsweringView

    return AnsweringView
