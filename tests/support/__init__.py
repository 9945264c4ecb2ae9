"""Ways to run the real commands: `run` on pipes, and `Terminal` on a pty."""

from support.pipes import command_line, run
from support.terminal import Terminal

__all__ = ["Terminal", "command_line", "run"]
