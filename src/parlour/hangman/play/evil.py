"""The dealer who cheats."""

from parlour.hangman.play.dealer import Dealer
from parlour.hangman.play.options import Options
from parlour.hangman.rules import Round
from parlour.hangman.solver.evil import EvilRound
from parlour.hangman.words.pool import Pool


class EvilDealer(Dealer):
    def __init__(self, pool: Pool, options: Options) -> None:
        super().__init__(pool, options)
        self._played: set[str] = set()

    def _new_round(self, word: str, last: Round | None) -> EvilRound:
        if last:
            self._played.add(last.word)
        if len(self._played) == len(self._words):
            self._played.clear()
        unplayed = [it for it in self._words if it not in self._played]
        if word in self._played:  # A round ended on it while it was still in the deck.
            word = self._rng.choice(unplayed)
        alike = [it for it in unplayed if len(it) == len(word) or not (it + word).isascii()]
        return EvilRound(word, alike, self._pool.alphabet, self._rng)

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
