"""Line mode, for uhm, screen readers and scripts."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from parlour.common.errors import ParlourError
from parlour.common.lines import ask, confirm, say
from parlour.hangman.play.game import Game

if TYPE_CHECKING:
    from parlour.hangman.play.reverse import ReverseGame

Outcome = TypeVar("Outcome")
_HELP = "Type a letter and Return. Also /clue (costs a turn), /list and /quit."
_ANSWER_HELP = "Answer with the letter's places (2 4), the word so far (_a_a__), no, undo or quit."


def play_words(game: Game) -> None:
    """Word after word, until the player has had enough."""
    say(_HELP)
    while True:
        score = game.score
        say(
            f"Word #: {score.word_number}   Current Average: {score.current_average(0):.3f}"
            f"   Overall Average: {score.overall_average:.3f}"
        )
        if not (play_word(game) and confirm("Another word?")):
            return
        game.next_word()


def play_word(game: Game) -> bool:
    """Play the round to its end, or return False if the player leaves first."""
    commands: dict[str, Callable[[], str]] = {
        "/clue": game.buy_clue,
        "/list": game.pool.account,
        "/help": lambda: _HELP,
        "?": lambda: _HELP,
    }
    while not game.round.over:
        say(f"Word: {' '.join(game.round.shown())}")
        if game.clue:
            say(f"Clue: {game.clue}")
        if game.round.tried:
            say(f"Guessed: {' '.join(game.alphabet.in_order(game.round.tried))}")
        say(f"Turns left: {game.round.turns_left}")
        typed = ask()
        if typed is None or typed == "/quit":
            return False
        say(commands[typed]() if typed in commands else game.guess(typed))
    verdict = "You win!" if game.round.won else "You lose."
    say(
        *game.story(),
        *filter(None, [game.meaning()]),
        f'{verdict} The word was "{game.round.word}".',
    )
    return True


class _Leave(Exception):
    """The player has gone."""


def answer_words(game: "ReverseGame") -> None:
    """The computer guesses word after word."""
    try:
        while True:
            _insist("Think of a word. How many letters has it?", game.start)
            say(_ANSWER_HELP)
            _answer_word(game)
            if not confirm("Another word?"):
                return
    except _Leave:
        pass


def _answer_word(game: "ReverseGame") -> None:
    def answer(typed: str) -> None:
        if typed.lower().removeprefix("/") != "undo":
            game.answer_in_words(typed)
        elif not game.undo():
            raise ParlourError("There is no answer to take back.")

    while game.letter:
        say(f"Word: {' '.join(game.pattern)}", f"Turns left: {game.turns_left}", game.thoughts())
        _insist(f"I guess '{game.letter}'. Where is it?", answer)
    if game.solved:
        say(game.claim())
    else:
        say(*_insist("I give up. What was your word?", game.concede, leave_with=("/quit",)))


def _insist(
    question: str, take: Callable[[str], Outcome], leave_with: tuple[str, ...] = ("quit", "/quit")
) -> Outcome:
    """Ask until an answer is taken."""
    while True:
        say(question)
        typed = ask()
        if typed is None or typed in leave_with:
            raise _Leave
        try:
            return take(typed)
        except ParlourError as objection:
            say(str(objection))
