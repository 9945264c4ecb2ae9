"""The game with a cheating host."""

from random import Random

from parlour.hangman.play.game import Game
from parlour.hangman.solver.evil import EvilRound
from parlour.hangman.words.pool import Pool


class EvilGame(Game):
    mode = "evil"
    round: EvilRound

    def __init__(self, pool: Pool, rng: Random, level: str | None = None) -> None:
        self._played: set[str] = set()
        super().__init__(pool, rng, level)

    def next_word(self) -> None:
        self._played.add(self.round.word)
        if len(self._played) == len(self._words):
            self._played.clear()
        super().next_word()

    def _new_round(self, word: str) -> EvilRound:
        unplayed = [it for it in self._words if it not in self._played]
        if word in self._played:  # The host ended on it while it was still in the deck.
            word = self._rng.choice(unplayed)
        alike = [it for it in unplayed if len(it) == len(word) or not (it + word).isascii()]
        return EvilRound(word, alike, self.alphabet, self._rng)

    def _gave_clue(self, clue: str) -> None:
        self.round.commit(lambda word: self.pool.clue(word) == clue)

    def _gave_letter(self, letter: str) -> None:
        # The host may still choose where the letter goes, but not so as to end the round.
        def holds_it_and_more(word: str) -> bool:
            hidden = set(self.alphabet.letters(word)).difference(self.round.tried)
            return letter in hidden and len(hidden) > 1

        self.round.commit(holds_it_and_more)

    def story(self) -> list[str]:
        dodges, count = self.round.dodges, self.round.first_count
        if not dodges:
            return ["I never had the chance to change my word."]
        return [
            f"I cheated. {count:,} words would have done, and I began with {dodges[0].dropped}.",
            *(
                f"  You tried '{it.letter}', so I dropped {it.dropped} for {it.taken}"
                f" ({it.left:,} left)."
                for it in dodges
            ),
        ]

    def trail(self) -> str:
        words = [*(dodge.dropped for dodge in self.round.dodges), self.round.word]
        return f"I cheated: {' > '.join(words)}" if self.round.dodges else self.story()[0]
