"""What the menu offers. Each entry is a command line, which the menu shows so that it is learnt."""

import importlib
from typing import NamedTuple

from parlour.cli import COMMANDS


class Entry(NamedTuple):
    key: str
    title: str
    command: str
    about: str

    def start(self, *, plain: bool, seed: int | None) -> int:
        """Run the command in this process, and return its exit status."""
        name, *arguments = self.command.split()
        if plain:
            arguments.append("--plain")
        if seed is not None:
            arguments.append(f"--seed={seed}")
        status: int = importlib.import_module(COMMANDS[name]).main(arguments)
        return status


# fmt: off
GAMES = {
    "Gomoku": (
        Entry("g", "Play the computer", "gomoku", "Five in a row wins. There are ten levels."),
        Entry("r", "Resume a game", "gomoku --resume", "Go on with a game that you left."),
        Entry("t", "Two players", "gomoku -u", "Take turns at this keyboard."),
        Entry("w", "Watch the computer", "gomoku -c", "It plays both sides."),
        Entry("l", "Lessons", "parlour learn", "Fours, threes and forks, in a few minutes."),
        Entry("p", "Puzzles", "parlour puzzle", "Find the forced win."),
        Entry("d", "Daily puzzle", "parlour puzzle --daily", "The same for everyone today."),
        Entry("o", "Past games", "gomoku --past", "Open a game that you finished."),
        Entry("v", "Review the last game", "parlour review", "See where it was won and lost."),
        Entry("a", "Analysis board", "parlour study", "Try moves, with the engine's opinion."),
    ),
    "Hangman": (
        Entry("h", "Guess a word", "hangman", "The seventh miss loses."),
        Entry("e", "Evil hangman", "hangman --evil", "The computer changes its word to dodge you."),
        Entry("c", "The computer guesses", "hangman --reverse", "Think of a word."),
    ),
}
# fmt: on
ENTRIES = {entry.key: entry for entries in GAMES.values() for entry in entries}
