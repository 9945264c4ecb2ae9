"""Where -d writes, on the full screen."""

from typing import cast

from textual.app import ComposeResult
from textual.widgets import RichLog

from parlour.gomoku.play.game_flow import GameFlow
from parlour.gomoku.ui.screen.play_screen import PlayView


class DebugPlayView(PlayView):
    DEFAULT_CSS = """
    DebugPlayView RichLog {
        height: 40%; background: $surface; overflow-y: auto; scrollbar-size-vertical: 1;
    }
    """
    SIDE_WIDTH = 64

    def beside_board(self) -> ComposeResult:
        yield from super().beside_board()
        yield (pane := RichLog(max_lines=2000, min_width=1, wrap=True))
        computer = cast(GameFlow, self.app.stack.activities[-1]).computer
        computer.log = lambda line: pane.call_later(pane.write, line)  # From any thread.
