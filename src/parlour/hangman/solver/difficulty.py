"""Levels: easy words are common and short, and hard ones are rare and cost the solver misses."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from parlour.hangman.rules import LEVELS, Alphabet
from parlour.hangman.rules.deck import shuffled
from parlour.hangman.solver.index import Index, Vocabulary
from parlour.hangman.solver.search import ranked

_RARITY = 5  # The misses that the rarest word is worth, against the commonest.
_BATCH = 150
_ENOUGH_FAMILIAR = 300
_HOPELESS = 15  # Misses past this many tell nothing more.
_Rankings = dict[tuple[Index, int, int], list[str]]


def within_reach(
    words: Sequence[str], level: str, commonness: Mapping[str, float]
) -> Sequence[str]:
    """Below hard, a dictionary is cut down to the words that are known to be in common use."""
    familiar = [word for word in words if word in commonness]
    return familiar if level != "hard" and len(familiar) >= _ENOUGH_FAMILIAR else words


def level_size(count: int, level: str) -> int:
    """How many words `at_level` gives, out of so many."""
    batches, rest = divmod(count, _BATCH)
    return batches * len(_third(_BATCH, level)) + (len(_third(rest, level)) if rest else 0)


def _third(count: int, level: str) -> range:
    start, end = (count * (LEVELS.index(level) + it) // len(LEVELS) for it in (0, 1))
    return range(start, max(start + 1, end))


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
    rankings: _Rankings = {}
    waiting = shuffled(words, rng)
    while batch := list(islice(waiting, _BATCH)):
        rarity = {it: _RARITY * (1 - commonness.get(it, 0)) for it in batch}
        missed = {it: _misses(it, vocabulary, rankings) for it in batch}
        # The solver finds long words easy, but a child must know a word and be able to spell it.
        batch.sort(key=lambda it: rarity[it] + missed[it] / 4 + len(alphabet.letters(it)) / 2)
        easy = len(batch) // len(LEVELS)
        batch[easy:] = sorted(batch[easy:], key=lambda it: rarity[it] + missed[it])
        yield from shuffled((batch[place] for place in _third(len(batch), level)), rng)


def _misses(word: str, vocabulary: Vocabulary, rankings: _Rankings) -> int:
    """How often guessing the commonest letter misses on the way to a word of the vocabulary."""
    spelling = vocabulary.alphabet.spell(word)
    index = vocabulary.index(spelling)
    assert index is not None
    words, letters, count = index.everything, list(index.holding), 0
    while words.bit_count() > 1 and count < _HOPELESS:
        # Words of a shape share their first guesses, and ranking thousands of letters is slow.
        if (position := (index, words, len(letters))) not in rankings:
            rankings[position] = ranked(index, words, letters)
        letter, *letters = rankings[position]
        count += letter not in spelling
        words = index.agreeing(words, letter, spelling)
    return count
