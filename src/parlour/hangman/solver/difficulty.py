"""Levels: a word is hard when it is rare, and when the solver needs many misses to find it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from parlour.hangman.rules import LEVELS, Alphabet
from parlour.hangman.rules.deck import shuffled
from parlour.hangman.solver.index import Vocabulary
from parlour.hangman.solver.search import ranked

_RARITY = 5  # The misses that the rarest word is worth, against the commonest.
_BATCH = 150
_ENOUGH_FAMILIAR = 300


def within_reach(
    words: Sequence[str], level: str, commonness: Mapping[str, float]
) -> Sequence[str]:
    """Below hard, a dictionary is cut down to the words that are known to be in common use."""
    familiar = [word for word in words if word in commonness]
    return familiar if level != "hard" and len(familiar) >= _ENOUGH_FAMILIAR else words


def at_level(
    words: Sequence[str],
    level: str,
    commonness: Mapping[str, float],
    alphabet: Alphabet,
    rng: Random,
) -> Iterator[str]:
    """The level's third of the words, in random order. They are rated a batch at a time."""
    # Against twenty words alone the solver never misses, so it is given the common ones too.
    vocabulary = Vocabulary({**dict.fromkeys(words), **commonness}, alphabet)
    third = LEVELS.index(level)
    waiting = shuffled(words, rng)
    while batch := list(islice(waiting, _BATCH)):
        batch.sort(key=lambda it: misses(it, vocabulary) + _RARITY * (1 - commonness.get(it, 0)))
        start = len(batch) * third // len(LEVELS)
        end = max(start + 1, len(batch) * (third + 1) // len(LEVELS))
        yield from shuffled(batch[start:end], rng)


def misses(word: str, vocabulary: Vocabulary) -> int:
    """How often guessing the commonest letter misses on the way to a word of the vocabulary."""
    spelling = vocabulary.alphabet.spell(word)
    index = vocabulary.index(spelling)
    assert index is not None
    words, letters, count = index.everything, list(index.holding), 0
    while words.bit_count() > 1:
        letter, *letters = ranked(index, words, letters)
        count += letter not in spelling
        words = index.agreeing(words, letter, spelling)
    return count
