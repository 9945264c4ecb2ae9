"""`--watch`: one game at a time on standard error, as it is played."""

import sys
from collections.abc import Callable

from rich.console import Console
from rich.live import Live
from rich.text import Text

from parlour.common.terminal import harmless
from parlour.gomoku.arena.games import Moved, PlayedGame
from parlour.gomoku.rules import Colour, Position
from parlour.gomoku.rules.diagram import STONE_LETTERS, Diagram, text_board
from parlour.gomoku.rules.points import label


class Watch:
    """On a terminal the board is redrawn in place. Elsewhere each move is a line."""

    def __init__(self, *, plain: bool) -> None:
        console = Console(stderr=True, highlight=False)
        self._live = None
        if not plain and sys.stderr.isatty() and not console.is_dumb_terminal:
            self._live = Live(console=console, auto_refresh=False, transient=True)
            self._live.start()
            console.show_cursor()  # Or Ctrl+Z would leave the shell without one.
        self._followed: int | None = None
        self._undrawn: Moved | None = None

    def moved(self, move: Moved) -> None:
        if self._followed not in (None, move.number):
            return
        if not self._live:
            if self._followed is None:
                _say([_title(move.number, move.names)])
            _say([_move_line(move)])
        self._followed, self._undrawn = move.number, move

    def draw(self, standing: Callable[[], str]) -> None:
        if self._live and (move := self._undrawn):
            self._undrawn = None
            title = f"{_title(move.number, move.names)}  {standing()}"
            text = "\n".join([harmless(title), *_board(move.position), _move_line(move)])
            self._live.update(Text(text, no_wrap=True, overflow="crop"), refresh=True)

    def ended(self, played: PlayedGame) -> None:
        """A game's last position stays on the screen, whether or not it was followed."""
        game = played.scheduled
        if self._followed == game.number:
            self._followed = self._undrawn = None
            if self._live:
                self._live.update("")
        names = tuple(game.engines[played.black ^ colour].name for colour in Colour)
        winner = "Draw" if played.winner is None else f"{names[played.winner]} wins"
        start = Position(game.conditions.size, game.conditions.rule)
        board = _board(start.play(*game.opening, *played.moves))
        _say([*board, f"{_title(game.number, names)}. {winner}: {played.ending}", ""])

    def close(self) -> None:
        if self._live:
            self._live.stop()


def _title(number: int, names: tuple[str, ...]) -> str:
    black, white = (f"{names[colour]} ({STONE_LETTERS[colour]})" for colour in Colour)
    return f"Game {number}: {black} against {white}"


def _move_line(move: Moved) -> str:
    stones = list(move.position.stones)
    where = label(stones[-1], move.position.size)
    text = f"{len(stones)}. {where}  {move.mover}  {move.seconds * 1000:.0f} ms  {move.message}"
    return harmless(text).rstrip()


def _board(position: Position) -> list[str]:
    return text_board(Diagram(position, next(reversed(list(position.stones)), None)))


def _say(lines: list[str]) -> None:
    print("\n".join(lines), file=sys.stderr, flush=True)
