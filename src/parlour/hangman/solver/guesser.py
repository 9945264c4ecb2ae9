"""The solver's one door."""

import functools
from collections.abc import Iterable

from parlour.hangman.rules import BLANK, TURNS, Alphabet
from parlour.hangman.solver import search
from parlour.hangman.solver.index import Vocabulary
from parlour.hangman.solver.ngrams import Ngrams

_REMEMBERED = 1 << 16


class Solver:
    """Guesses letters so as to lose as few of its words as it can.

    A pattern is the word so far, with `_` for each hidden letter: `_a_a_a`. As in the game, a
    letter that shows anywhere shows everywhere. Letters are compared as `language` does, so in
    "fr" the word `élire` fits `e___e`; `accents` "strict" or "ignore" overrules the language.
    """

    def __init__(
        self, words: Iterable[str], language: str = "en", accents: str = "language"
    ) -> None:
        self._alphabet = Alphabet(language, accents)
        self._vocabulary = Vocabulary(words, self._alphabet)
        self._choose = functools.lru_cache(_REMEMBERED)(self._choose_afresh)

    def candidates(self, pattern: str, missed: str = "") -> list[str]:
        """The words that fit, in their own spelling and order.

        Raises ValueError if a missed letter is in the pattern.
        """
        pattern, missed = self._read(pattern, missed)
        if not (index := self._vocabulary.index(pattern)):
            return []
        fitting = set(index.members(index.fitting(pattern, missed)))
        alike = dict.fromkeys(self._vocabulary.of_length(len(pattern)))
        return [word for word in alike if self._alphabet.spell(word) in fitting]

    def best_letter(self, pattern: str, missed: str = "", turns: int | None = None) -> str | None:
        """The letter to try next, or None if nothing is hidden or no letter is left to try.

        `turns` is the number of misses that would lose; by default, seven less those made. When
        no word fits, the letter is one that usually stands beside those that show. The same
        question always gets the same answer. Raises ValueError as `candidates` does.
        """
        return self._choose(pattern, missed, turns)

    def _choose_afresh(self, pattern: str, missed: str, turns: int | None) -> str | None:
        pattern, missed = self._read(pattern, missed)
        if BLANK not in pattern:
            return None
        turns = max(1, TURNS - len(set(missed)) if turns is None else turns)
        tried = pattern + missed
        index = self._vocabulary.index(pattern)
        if not (index and (words := index.fitting(pattern, missed))):
            return self._ngrams.best_letter(pattern, tried)
        if words.bit_count() <= turns:
            return search.ranked(index, words, [it for it in index.holding if it not in tried])[0]
        return search.best_letter(index.members(words), tried, turns)

    def _read(self, pattern: str, missed: str) -> tuple[str, str]:
        pattern, missed = self._alphabet.spell_pattern(pattern), self._alphabet.letters(missed)
        if both := next((letter for letter in missed if letter in pattern), None):
            raise ValueError(f"{both!r} is both in the word and missed")
        return pattern, missed

    @functools.cached_property
    def _ngrams(self) -> Ngrams:
        return Ngrams(self._vocabulary)
