"""Choosing the letter that loses the fewest of the words still possible.

The commonest letter is the right guess while it loses no word. Where it does lose some, rivals are
played out to the end, first by following each with commonest letters only, then with a choice among
two, three and more at every later turn, until a fixed amount of work is spent. Work is counted, not
timed, so the same position always gets the same letter.
"""

from collections.abc import Sequence

from parlour.hangman.solver.index import Index

_RIVALS = 12
_WIDTHS = (1, 2, 4)
_WORK = 3000
# Wider sets are slower to intersect, so a position counts once more for so many words.
_WORDS_A_UNIT = 3000
# Likewise for so many letters to rank, as in Chinese.
_LETTERS_A_UNIT = 64


class _Spent(Exception):
    """The turn's work is used up."""


def ranked(index: Index, words: int, letters: Sequence[str]) -> list[str]:
    """The letters that some of the words hold, commonest first."""
    holding = index.holding
    counts = [(-n, it) for it in letters if (n := (words & holding[it]).bit_count())]
    counts.sort()
    return [letter for _, letter in counts]


def best_letter(spellings: Sequence[str], tried: str, turns: int) -> str:
    """The best guess, given the spellings that fit. At least one letter must be left to find."""
    index = Index(spellings)
    letters = ranked(index, index.everything, [it for it in index.holding if it not in tried])
    search = _Search(index)
    best, fewest = letters[0], len(spellings) + 1
    try:
        for width in _WIDTHS:
            search.widen(width)
            for letter in dict.fromkeys([best, *letters[:_RIVALS]]):
                lost = search.lost_after(letter, index.everything, letters, turns, fewest)
                if lost < fewest:
                    best, fewest = letter, lost
                if not fewest:
                    return best
    except _Spent:
        pass
    return best


class _Search:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._work = _WORK // (1 + len(index.spellings) // _WORDS_A_UNIT)
        self._work //= 1 + len(index.holding) // _LETTERS_A_UNIT
        self._width = 1
        self._known: dict[tuple[int, int], int] = {}

    def widen(self, width: int) -> None:
        """Try this many letters a turn from now on. What was safe before still is."""
        self._width = width
        self._known = {position: 0 for position, lost in self._known.items() if not lost}

    def lost_after(
        self, letter: str, words: int, letters: list[str], turns: int, limit: int
    ) -> int:
        """How many of the words are lost after this guess. Counting stops at `limit`."""
        rest = [it for it in letters if it != letter]
        lost = self._lost(words & ~self._index.holding[letter], rest, turns - 1)
        if lost < limit and (words & self._index.holding[letter]).bit_count() > turns:
            for family in self._index.families(words, letter):
                if family.bit_count() > turns:
                    lost += self._lost(family, rest, turns)
                    if lost >= limit:
                        break
        return lost

    def _lost(self, words: int, letters: list[str], turns: int) -> int:
        count = words.bit_count()
        if not turns:
            return count
        if count <= turns:  # Each miss rules out a word, so the last is reached in time.
            return 0
        if (fewest := self._known.get((words, turns))) is not None:
            return fewest
        self._work -= 1
        if self._work < 0:
            raise _Spent
        letters = ranked(self._index, words, letters)
        fewest = count
        for letter in letters[: self._width]:
            fewest = min(fewest, self.lost_after(letter, words, letters, turns, fewest))
            if not fewest:
                break
        self._known[words, turns] = fewest
        return fewest
