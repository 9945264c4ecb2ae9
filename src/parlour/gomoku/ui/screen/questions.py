"""Questions asked beside the board, which a dialog would hide."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from parlour.common.terminal import harmless

_LONGEST_ENTRY = 1024


class Answer(NamedTuple):
    """`keys` are Textual's names for them; the first is the one that is shown."""

    keys: Sequence[str]
    meaning: str
    take: Callable[[], object]


class Choice(NamedTuple):
    """A question that one key answers."""

    text: str
    answers: Sequence[Answer]

    def answer_to(self, key: str) -> Answer | None:
        return next((answer for answer in self.answers if key in answer.keys), None)


class Entry:
    """A question that a line of text answers."""

    def __init__(self, text: str, take: Callable[[str], object]) -> None:
        self.text = text
        self.take = take
        self.typed = ""

    def add(self, text: str) -> None:
        self.typed = (self.typed + harmless(text))[:_LONGEST_ENTRY]

    def erase(self, key: str) -> None:
        """Obey the line-editing keys of a terminal."""
        if key in ("backspace", "ctrl+h"):
            self.typed = self.typed[:-1]
        elif key in ("ctrl+u", "ctrl+x", "ctrl+w"):
            self.typed = ""
