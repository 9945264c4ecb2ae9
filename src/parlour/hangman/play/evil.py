"""The dealer who cheats."""

from collections.abc import Collection

from parlour.hangman.play.dealer import Dealer
from parlour.hangman.rules import Round
from parlour.hangman.solver.evil import EvilRound


class EvilDealer(Dealer):
    def round_on(self, word: str, played: Collection[str]) -> EvilRound:
        alike = [it for it in self._words if len(it) == len(word) or not (it + word).isascii()]
        unplayed = [it for it in alike if it not in played]
        return EvilRound(word, unplayed, self._pool.alphabet, self._rng, self._turns)

    def story(self, done: Round) -> tuple[str, ...]:
        assert isinstance(done, EvilRound)
        if not (dodges := done.dodges):
            return ("I never had the chance to change my word.",) * 2
        count = done.first_count
        return (
            f"I cheated: {' > '.join([*(it.dropped for it in dodges), done.word])}",
            f"I cheated. {count:,} words would have done, and I began with {dodges[0].dropped}.",
            *(
                f"  You tried '{it.letter}', so I dropped {it.dropped} for {it.taken}"
                f" ({it.left:,} left)."
                for it in dodges
            ),
        )
