"""Where -d writes, on the full screen."""

from textual.message import Message
from textual.widgets import RichLog


class DebugPane(RichLog, can_focus=False):
    class Logged(Message):
        def __init__(self, line: str) -> None:
            super().__init__()
            self.line = line

    def __init__(self) -> None:
        super().__init__(max_lines=2000, min_width=1, wrap=True)

    def add(self, line: str) -> None:
        """Any thread may call this."""
        self.post_message(self.Logged(line))

    def on_debug_pane_logged(self, message: Logged) -> None:
        self.write(message.line)
