"""The flow of a game in which the computer guesses the player's word."""

import re
from collections.abc import Collection

from parlour.common.errors import ParlourError
from parlour.hangman.play.game import keep_result
from parlour.hangman.rules import BLANK, TURNS
from parlour.hangman.rules.letters import read_pattern
from parlour.hangman.solver import Solver
from parlour.hangman.solver.index import shape
from parlour.hangman.words.pool import Pool
from parlour.hangman.words.wordlist import LONGEST_ENTRY, tidy

_NO = ("", "n", "no", "0", "-")
_NUMBERS = re.compile(r"[0-9]{1,4}(?:[\s,]+[0-9]{1,4})*")


class ReverseGame:
    """An answer that cannot be right raises ParlourError and changes nothing."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.alphabet = pool.alphabet
        self.wins = self.losses = 0
        self._solver = Solver(pool.words, self.alphabet.language, self.alphabet.accents)
        self._history: list[tuple[str, str]] = [("", "")]
        self.letter: str | None = None

    @property
    def pattern(self) -> str:
        return self._history[-1][0]

    @property
    def missed(self) -> str:
        return self._history[-1][1]

    @property
    def turns_left(self) -> int:
        return TURNS - len(self.missed)

    @property
    def solved(self) -> bool:
        return bool(self.pattern) and BLANK not in self.pattern

    def start(self, typed: str) -> None:
        """Begin with the word's length, the lengths of a phrase's words, or blanks: `___-__`."""
        if _NUMBERS.fullmatch(typed):
            pattern = " ".join(BLANK * number for number in _numbers(typed) if number)
        else:
            pattern = self.alphabet.spell_pattern(read_pattern(typed))
        if BLANK not in pattern or len(pattern) > LONGEST_ENTRY or pattern != shape(pattern):
            raise ParlourError(f"Give the number of letters, from 1 to {LONGEST_ENTRY}.")
        self._history = [(pattern, "")]
        self._think()

    def _think(self) -> None:
        self.letter = (
            self._solver.best_letter(self.pattern, self.missed) if self.turns_left else None
        )

    def place_number(self, index: int) -> int:
        """The number by which the player knows a place: signs and spaces are not counted."""
        return shape(self.pattern[: index + 1]).count(BLANK) or 1

    def index_of(self, number: int) -> int:
        """Where in the pattern a numbered place is."""
        indexes = [index for index, it in enumerate(shape(self.pattern)) if it == BLANK]
        if not 1 <= number <= len(indexes):
            raise ParlourError(f"But you said that the word has {len(indexes)} letters.")
        return indexes[number - 1]

    def check_free(self, index: int) -> None:
        if (there := self.pattern[index]) != BLANK:
            place = f"letter {self.place_number(index)}" if there.isalpha() else "this"
            raise ParlourError(f"But you said that {place} is '{there}'.")

    def answer(self, places: Collection[int]) -> None:
        """Say at which indexes of the pattern the letter stands. None at all is a miss."""
        assert self.letter is not None
        for index in places:
            self.check_free(index)
        pattern = "".join(self.letter if i in places else it for i, it in enumerate(self.pattern))
        self._history.append((pattern, self.missed + ("" if places else self.letter)))
        self._think()

    def answer_in_words(self, typed: str) -> None:
        """Take `no`, the numbers of the letter's places, or the word so far: `_a_a_a`."""
        if typed.lower() in _NO:
            self.answer(())
        elif _NUMBERS.fullmatch(typed):
            self.answer(set(map(self.index_of, _numbers(typed))))
        else:
            self._answer_with_pattern(self.alphabet.spell_pattern(read_pattern(typed)))

    def _answer_with_pattern(self, pattern: str) -> None:
        if shape(pattern) != shape(self.pattern) or pattern == "yes":
            raise ParlourError("Give its places, such as 2 4, or the word so far, or no.")
        if clashes := self._clashes(pattern):
            raise ParlourError(clashes[0])
        if any(it.isalpha() and it != self.letter and it not in self.pattern for it in pattern):
            raise ParlourError(f"Show me only '{self.letter}'; I have yet to guess the rest.")
        self.answer([index for index, it in enumerate(pattern) if it == self.letter])

    def _clashes(self, spelling: str) -> list[str]:
        """Where a spelling, whole or with blanks, goes against the answers so far."""
        clashes = []
        for index, (said, real) in enumerate(zip(self.pattern, spelling, strict=True)):
            place = f"letter {self.place_number(index)}"
            if real in (said, BLANK):
                continue
            if said != BLANK:
                clashes.append(f"You said that {place} is '{said}', not '{real}'.")
            elif real in self.missed:
                clashes.append(f"You said that there is no '{real}', but it is {place}.")
            elif real in self.pattern:
                clashes.append(f"When I asked for '{real}', you left out {place}.")
        return clashes

    def undo(self) -> bool:
        """Take back the last answer, if there is one."""
        if len(self._history) == 1:
            return False
        self._history.pop()
        self._think()
        return True

    def thoughts(self) -> str:
        """What the computer makes of the answers so far."""
        fitting = self._solver.candidates(self.pattern, self.missed)
        if len(fitting) == 1:
            return "I think I know it."
        if fitting:
            return f"{len(fitting):,} words fit."
        for letter in reversed(self.missed):
            if near := self._solver.candidates(self.pattern, self.missed.replace(letter, "")):
                return (
                    f"No word that I know fits, though {near[0]} would but for your answer on"
                    f" '{letter}'. I shall go by spelling."
                )
        return "No word that I know fits, so I shall go by spelling."

    def claim(self) -> str:
        """End a round that the computer has solved."""
        known = self._solver.candidates(self.pattern, self.missed)
        word = known[0] if known else self.pattern
        self._finish(word, player_won=False)
        return f'You lose: I got it! Your word is "{word}".' + (
            "" if known else " That one is new to me."
        )

    def concede(self, typed: str) -> list[str]:
        """End a round that the computer has lost, checking the word if the player tells it."""
        word = tidy(typed)
        spelling = self.alphabet.spell(word)
        if word and shape(spelling) != shape(self.pattern):
            raise ParlourError(f"But you said that the word looks like {' '.join(self.pattern)}.")
        if word and (clashes := self._clashes(spelling)):
            return [*clashes, "So that round does not count."]
        self._finish(word, player_won=True)
        if not word:
            return ["You win! Keep your secret."]
        new = not self._solver.candidates(spelling)
        return [f'You win! The word was "{word}".' + (" That one is new to me." if new else "")]

    def _finish(self, word: str, player_won: bool) -> None:
        self.wins += player_won
        self.losses += not player_won
        keep_result("reverse", word, player_won, self.turns_left, self.alphabet.language)


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]+", text)]
