"""Which word comes next, and which letters are offered for it."""

from collections.abc import Iterable
from random import Random

from parlour.hangman.play.options import Options
from parlour.hangman.rules import Round
from parlour.hangman.rules.deck import endless, shuffled
from parlour.hangman.words.pool import Pool

_MOST_KEYS = 48


class Dealer:
    def __init__(self, pool: Pool, options: Options) -> None:
        self._pool = pool
        self._words = pool.words
        self._rng = Random(options.seed)
        self._keys: list[str] = []
        self._deck = endless(self._first_deal(options.level), self._rng)
        self._dealt: dict[Round | None, Round] = {}

    def _first_deal(self, level: str | None) -> Iterable[str]:
        if level is None:
            return shuffled(self._words, self._rng)
        from parlour.hangman.solver.difficulty import at_level, within_reach

        commonness = {word: known.commonness for word, known in self._pool.familiar.items()}
        self._words = list(within_reach(self._words, level, commonness))
        return at_level(self._words, level, commonness, self._pool.alphabet, self._rng)

    def after(self, last: Round | None) -> Round:
        """The next round. A job that is started afresh gets the same one again."""
        if last not in self._dealt:
            self._dealt = {last: self._new_round(next(self._deck), last)}
        return self._dealt[last]

    def _new_round(self, word: str, last: Round | None) -> Round:
        return Round(word, self._pool.alphabet)

    def keys(self, word: str) -> list[str]:
        """Letters for an on-screen alphabet: enough to win with, and no hint of the word."""
        alphabet = self._pool.alphabet
        if not set(alphabet.letters(word)).issubset(self._keys):
            letters = alphabet.covering(self._words)
            if len(letters) > _MOST_KEYS:  # Chinese, or a list in several scripts.
                near = alphabet.covering([word])
                decoys = shuffled(letters, Random(word))
                letters = list(dict.fromkeys([*near, *decoys]))[: max(_MOST_KEYS, len(near))]
            self._keys = alphabet.in_order(letters)
        return self._keys

    def story(self, done: Round) -> tuple[str, ...]:
        """What the player could not see during the round: in a few words, and then in full."""
        return ()
