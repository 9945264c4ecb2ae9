"""Dealing words fairly: each equally likely, and none again until all have been dealt."""

from collections.abc import Iterable, Iterator
from random import Random

LEVELS = ("easy", "normal", "hard")


def shuffled(words: Iterable[str], rng: Random) -> Iterator[str]:
    """The words in random order, drawn one at a time so that a long list starts at once."""
    left = list(words)
    while left:
        index = rng.randrange(len(left))
        left[index], left[-1] = left[-1], left[index]
        yield left.pop()


def endless(first_deal: Iterable[str], rng: Random) -> Iterator[str]:
    """Some words, then the same reshuffled for ever, with none twice running."""
    dealt = []
    for word in first_deal:
        dealt.append(word)
        yield word
    while dealt:
        last = dealt[-1]
        rng.shuffle(dealt)
        if dealt[0] == last:
            dealt.reverse()
        yield from dealt
