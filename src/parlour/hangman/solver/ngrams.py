"""Guessing at a word that is not in the list, from how the list's words are spelt."""

import re
from collections import Counter

from parlour.hangman.rules import BLANK
from parlour.hangman.solver.index import Vocabulary

_SAMPLE = 10_000
# How many neighbours to match on the left and on the right, and how far to trust the result.
_CONTEXTS = ((2, 2, 8), (1, 1, 4), (2, 0, 3), (0, 2, 3), (1, 0, 1), (0, 1, 1))
_FEW = 3  # A context met only this often gets half its trust.


class Ngrams:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._text = re.sub(r"\W", " ", f" {' '.join(vocabulary.sample(_SAMPLE))} ")
        self._overall = Counter(self._text + vocabulary.alphabet.usual())

    def best_letter(self, pattern: str, tried: str) -> str | None:
        """The untried letter most likely to fill at least one blank."""
        letters = [it for it in sorted(self._overall) if it.isalpha() and it not in tried]
        absent = dict.fromkeys(letters, 1.0)
        padded = re.sub(r"\W", " ", f"{BLANK} {pattern} {BLANK}")
        for place in range(2, len(padded) - 2):
            if padded[place] == BLANK:
                for letter, chance in self._chances(padded, place, letters).items():
                    absent[letter] *= 1 - chance
        return min(letters, key=absent.__getitem__, default=None)

    def _chances(self, padded: str, place: int, letters: list[str]) -> dict[str, float]:
        evidence = [(self._overall, 0.5)]
        for left, right, trust in _CONTEXTS:
            before, after = padded[place - left : place], padded[place + 1 : place + 1 + right]
            if BLANK not in before + after:
                evidence.append((self._between(before, after), trust))
        weights = dict.fromkeys(letters, 0.0)
        for counts, weight in evidence:
            total = sum(counts[letter] for letter in letters) + _FEW
            for letter in letters:
                weights[letter] += weight * counts[letter] / total
        whole = sum(weights.values())
        return {letter: weight / whole for letter, weight in weights.items()}

    def _between(self, before: str, after: str) -> Counter[str]:
        return Counter(re.findall(f"{re.escape(before)}(.){re.escape(after)}", self._text))
