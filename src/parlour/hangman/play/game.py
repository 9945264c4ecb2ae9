"""The flow of a game in which the player guesses. Both screens and uhm are views of this."""

import re
from collections.abc import Iterable
from random import Random

from parlour.hangman.rules import TURNS, Round, Score, Verdict, cells
from parlour.hangman.rules.deck import endless, shuffled
from parlour.hangman.words.pool import Pool

_MOST_KEYS = 48


def keep_result(mode: str, word: str, won: bool, turns_left: int, language: str) -> None:
    # The database is not needed before the first word ends, so start-up does not pay for it.
    from parlour.common.store import Store
    from parlour.hangman.play.results import record

    record(Store(), mode, word, won, TURNS - turns_left, language)


class Game:
    """Word after word. Each action returns what to tell the player."""

    mode = "classic"

    def __init__(self, pool: Pool, rng: Random, level: str | None = None) -> None:
        self.pool = pool
        self.alphabet = pool.alphabet
        self.level = level
        self.score = Score()
        self.lost_words: list[str] = []
        self.clue = ""
        self._rng = rng
        self._words = pool.words
        self._keys: list[str] = []
        self._deck = endless(self._first_deal(), rng)
        self.round = self._new_round(next(self._deck))

    def _first_deal(self) -> Iterable[str]:
        if self.level is None:
            return shuffled(self._words, self._rng)
        from parlour.hangman.solver.difficulty import at_level, within_reach

        commonness = {word: known.commonness for word, known in self.pool.familiar.items()}
        self._words = list(within_reach(self._words, self.level, commonness))
        return at_level(self._words, self.level, commonness, self.alphabet, self._rng)

    def _new_round(self, word: str) -> Round:
        return Round(word, self.alphabet)

    def next_word(self) -> None:
        self.score.add(self.round.score)
        self.clue = ""
        self.round = self._new_round(next(self._deck))

    def guess(self, typed: str) -> str:
        """Try what the player typed, which should be one cell's worth."""
        letters = self.alphabet.letters(typed)
        if not typed:
            return "Type a letter."
        if len(cells(typed)) > 1:
            return "One letter at a time, please."
        if not letters:
            return f"Not a valid guess: '{typed}'"
        # An input method may deliver several letters as one syllable.
        remarks = [self._try(letter) for letter in dict.fromkeys(letters) if not self.round.over]
        return " ".join(remarks)

    def _try(self, letter: str) -> str:
        verdict = self.round.guess(letter)
        if verdict is Verdict.REPEAT:
            return f"Already guessed '{letter}'"
        if self.round.over:
            self._finish()
        if verdict is Verdict.MISS:
            return f"No '{letter}' in the word."
        times = self.round.pattern.count(letter)
        return f"Yes, '{letter}' is there{f' {times} times' if times > 1 else ''}."

    def _finish(self) -> None:
        done = self.round
        if not done.won and done.word not in self.lost_words:
            self.lost_words.append(done.word)
        keep_result(self.mode, done.word, done.won, done.turns_left, self.alphabet.language)

    def buy_clue(self) -> str:
        """For a turn, the word's clue; or a letter, if it has none or that is already bought."""
        if not self.round.can_pay:
            return "A clue costs a turn, and you have none to spare."
        if not self.clue and (clue := self.pool.clue(self.round.word)):
            self.round.pay()
            self._gave_clue(clue)
            self.clue = _masked(clue, self.round.word)
            return "The clue cost a turn."
        if (letter := self.round.letter_to_give()) is None:
            return "The last letter is yours to find."
        self.round.pay()
        self._gave_letter(letter)
        self.round.guess(letter)
        return f"The letter '{letter}' cost a turn."

    def _gave_clue(self, clue: str) -> None:
        """Called when the word's clue is handed out."""

    def _gave_letter(self, letter: str) -> None:
        """Called just before a letter is handed out."""

    def meaning(self) -> str:
        """The finished word with its clue, or an empty string."""
        clue = self.pool.clue(self.round.word)
        return f"{self.round.word}: {clue}" if clue else ""

    def story(self) -> list[str]:
        """What the player could not see during the round."""
        return []

    def trail(self) -> str:
        """The story in a few words."""
        return ""

    def keys(self) -> list[str]:
        """Letters for an on-screen alphabet: enough to win with, and no hint of the word."""
        needed = set(self.alphabet.letters(self.round.word))
        if not needed.issubset(self._keys):
            letters = self.alphabet.covering(self._words)
            if len(letters) > _MOST_KEYS:  # Chinese, or a list in several scripts.
                near = self.alphabet.covering([self.round.word])
                decoys = shuffled(letters, Random(self.round.word))
                letters = list(dict.fromkeys([*near, *decoys]))[: max(_MOST_KEYS, len(near))]
            self._keys = self.alphabet.in_order(letters)
        return self._keys

    def farewell(self) -> list[str]:
        """The words that were missed, for the player to take away."""
        if not self.lost_words:
            return []
        clues = ((word, self.pool.clue(word)) for word in self.lost_words)
        return [
            "Words you missed:",
            *(f"  {it}: {clue}" if clue else f"  {it}" for it, clue in clues),
        ]


def _masked(clue: str, word: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(word)}", "...", clue, flags=re.IGNORECASE)
