"""The review, as a screen to push over a game."""

from parlour.gomoku.rules import Colour, Game
from parlour.gomoku.study.desk import Desk
from parlour.gomoku.study.reviewing import Reviewing
from parlour.gomoku.ui.screen.study_screen import DeskScreen


class ReviewScreen(DeskScreen):
    def __init__(self, game: Game, player: Colour | None = None) -> None:
        """The player's mistakes are the ones to retry, and their missed wins become puzzles."""
        desk = Desk(live=True)
        desk.open(Reviewing(desk, game, player))
        super().__init__(desk)
