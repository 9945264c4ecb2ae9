"""Words by shape, indexed so that any set of them is an integer with a bit for each."""

import itertools
from collections.abc import Container, Iterable, Sequence

from parlour.hangman.rules import BLANK, Alphabet

# Up to this many, a pass in C for each letter beats one pass in Python. Chinese has thousands.
_FEW_LETTERS = 64


class Index:
    """Distinct spellings of equal length. Bit i of a set stands for `spellings[i]`."""

    def __init__(self, spellings: Sequence[str]) -> None:
        self.spellings = spellings
        self.everything = (1 << len(spellings)) - 1
        self.holding: dict[str, int] = {}
        self.places: dict[str, dict[int, int]] = {}
        length = len(spellings[0])
        text = "".join(reversed(spellings))
        for place in range(length):
            for letter, words in sorted(_sets_by_character(text[place::length]).items()):
                if letter.isalpha():
                    self.places.setdefault(letter, {})[place] = words
                    self.holding[letter] = self.holding.get(letter, 0) | words

    def fitting(self, pattern: str, missed: Container[str]) -> int:
        """The words that show this pattern once its letters and the missed ones are tried."""
        if any(it.isalpha() and i not in self.places.get(it, ()) for i, it in enumerate(pattern)):
            return 0
        words = self.everything
        for letter in self.places:
            if letter in pattern:
                words = self.agreeing(words, letter, pattern)
            elif letter in missed:
                words &= ~self.holding[letter]
        return words

    def agreeing(self, words: int, letter: str, pattern: str) -> int:
        """Those of the words that have a letter just where the pattern has it."""
        for place, there in self.places[letter].items():
            words = words & there if pattern[place] == letter else words ^ (words & there)
        return words

    def families(self, words: int, letter: str) -> list[int]:
        """The words that hold a letter, grouped by the places where they do."""
        holders = words & self.holding[letter]
        families, once, twice = [], 0, 0
        for there in self.places[letter].values():
            if here := holders & there:
                families.append(here)
                twice |= once & here
                once |= here
        if not twice:
            return families
        repeating = [twice]
        for here in families:
            if here & twice:
                repeating = [part for it in repeating for part in (it & here, it & ~here) if part]
        return [single for here in families if (single := here & ~twice)] + repeating

    def members(self, words: int) -> list[str]:
        return list(itertools.compress(self.spellings, map("1".__eq__, f"{words:b}"[::-1])))


def _sets_by_character(column: str) -> dict[str, int]:
    """Where each character stands in a column, whose last place is bit 0."""
    sets = dict.fromkeys(set(column), 0)
    if len(sets) <= _FEW_LETTERS:
        zeros = dict.fromkeys(map(ord, sets), "0")
        return {it: int(column.translate(zeros | {ord(it): "1"}), 2) for it in sets}
    for bit, character in enumerate(reversed(column)):
        sets[character] |= 1 << bit
    return sets


def shape(spelling: str) -> str:
    """A spelling as it looks before any guess."""
    if spelling.isalpha():
        return BLANK * len(spelling)
    return "".join([BLANK if it.isalpha() else it for it in spelling])


class Vocabulary:
    """A list of words, with an index for each shape, built when it is first wanted."""

    def __init__(self, words: Iterable[str], alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self._by_length: dict[int, list[str]] = {}
        self._indexes: dict[str, Index | None] = {}
        for word in words:
            length = len(word if word.isascii() else alphabet.spell(word))
            self._by_length.setdefault(length, []).append(word)

    def of_length(self, length: int) -> list[str]:
        """The words whose spelling has this many letters and signs."""
        return self._by_length.get(length, [])

    def index(self, pattern: str) -> Index | None:
        """The words with the shape of a pattern or spelling, if there are any."""
        if (wanted := shape(pattern)) not in self._indexes:
            spellings = dict.fromkeys(map(self.alphabet.spell, self.of_length(len(wanted))))
            alike = [spelling for spelling in spellings if shape(spelling) == wanted]
            self._indexes[wanted] = Index(alike) if alike else None
        return self._indexes[wanted]

    def sample(self, size: int) -> list[str]:
        """About so many spellings, spread evenly over the words."""
        words = list(itertools.chain.from_iterable(self._by_length.values()))
        return [self.alphabet.spell(word) for word in words[:: 1 + len(words) // size]]
