"""The game in which the player guesses, word after word."""

import re
from typing import NamedTuple

from parlour.common.activity import Action, ActivityStack, Job, Note, Page, Tone
from parlour.common.profile import Profile
from parlour.hangman.play.dealer import Dealer
from parlour.hangman.play.options import Options
from parlour.hangman.play.pages import Game, Scene, Source, State, Tile
from parlour.hangman.rules import BLANK, Round, Score, Verdict, cells
from parlour.hangman.words.pool import Pool

_ABOUT = (
    "Find the word, a letter at a time. The seventh miss loses.\n"
    "A word scores the turns that it took, or 9 if it is lost,\n"
    "so the lower your averages the better."
)
_KEY_STATES = {None: State.OPEN, Verdict.HIT: State.RIGHT, Verdict.MISS: State.WRONG}


class Tally(NamedTuple):
    word_number: int
    current_average: float
    overall_average: float


class Ending(NamedTuple):
    """A finished word with its clue. An evil game has a `story`, of which `trail` is the gist."""

    won: bool
    word: str
    meaning: str
    trail: str
    story: tuple[str, ...]


class Puzzle(NamedTuple):
    source: Source
    scene: Scene
    cells: tuple[Tile, ...]
    keys: tuple[Tile, ...]
    tried: tuple[str, ...]
    clue: str
    tally: Tally
    ending: Ending | None


class Guessing(Game):
    """Making one deals the first word, so it belongs in the job that reads the list."""

    def __init__(
        self, stack: ActivityStack, profile: Profile, pool: Pool, options: Options
    ) -> None:
        super().__init__(stack, profile, pool, options)
        if options.evil:
            from parlour.hangman.play.evil import EvilDealer

            self._dealer: Dealer = EvilDealer(pool, options)
        else:
            self._dealer = Dealer(pool, options)
        self._score = Score()
        self._lost_words: list[str] = []
        self._clue = ""
        self.round = self._dealer.after(None)

    def page(self) -> Page[Puzzle]:
        now, score, options = self.round, self._score, self.options
        keys = [] if options.plain else self._dealer.keys(now.word)
        puzzle = Puzzle(
            self._source,
            self._scene(now.turns_left, now.won),
            tuple(map(self._cell, cells(now.word), now.shown())),
            tuple(Tile(letter, _KEY_STATES[now.tried.get(letter)]) for letter in keys),
            tuple(self.alphabet.in_order(now.tried)),
            self._clue,
            Tally(score.word_number, score.current_average(now.score), score.overall_average),
            self._ending() if now.over else None,
        )
        if now.over:
            lost = Note(f'Sorry, the word was "{now.word}"', Tone.BAD)
            note = Note("You got it!", Tone.GOOD) if now.won else lost
            actions = [Action("next", "Play another word", self._next, "another word")]
        else:
            fresh = self.pool.own and self.pool.left_out and score.word_number == 1
            note = Note(self._source.account if fresh and not now.tried else "Guess a letter.")
            clue = "A clue, for one turn; after that a letter, for another"
            actions = [
                Action("guess", "Guess a letter", self._guess, asks="Which letter?"),
                Action("clue", clue, self._buy_clue, "clue (1 turn)"),
            ]
        heading = "Evil hangman" if options.evil else "Hangman"
        heading += f", {options.level}" if options.level else ""
        return Page(heading, puzzle, [note], actions + self._usual_actions(), about=_ABOUT)

    def _cell(self, cell: str, shown: str) -> Tile:
        if not self.alphabet.letters(cell):
            return Tile(cell, State.SIGN)
        if BLANK not in shown:
            return Tile(cell, State.RIGHT if self.round.won else State.FOUND)
        return Tile(cell, State.TOLD) if self.round.over else Tile(shown)

    def _ending(self) -> Ending:
        done = self.round
        trail, *story = self._dealer.story(done) or [""]
        return Ending(done.won, done.word, self.pool.clue(done.word), trail, tuple(story))

    def _next(self) -> None:
        last = self.round
        self.job = Job(lambda *_: self._dealer.after(last), self._begin, holds_input=True)

    def _begin(self, dealt: Round) -> None:
        self._score.add(self.round.score)
        self.round, self._clue = dealt, ""

    def _guess(self, typed: str) -> None:
        letters = self.alphabet.letters(typed)
        if not typed:
            self._remark("Type a letter.")
        elif len(cells(typed)) > 1:
            self._remark("One letter at a time, please.")
        elif not letters:
            self._remark(f"Not a valid guess: '{typed}'")
        else:  # An input method may deliver several letters as one syllable.
            said = [self._try(it) for it in dict.fromkeys(letters) if not self.round.over]
            self._remark(" ".join(said))

    def _try(self, letter: str) -> str:
        now = self.round
        verdict = now.guess(letter)
        if verdict is Verdict.REPEAT:
            return f"Already guessed '{letter}'"
        if now.over:
            if not now.won and now.word not in self._lost_words:
                self._lost_words.append(now.word)
            mode = "evil" if self.options.evil else "classic"
            self._record(mode, now.word, now.won, now.turns_left)
        if verdict is Verdict.MISS:
            return f"No '{letter}' in the word."
        times = now.pattern.count(letter)
        return f"Yes, '{letter}' is there{f' {times} times' if times > 1 else ''}."

    def _buy_clue(self) -> None:
        """For a turn, the word's clue; or a letter, if it has none or that is already bought."""
        now = self.round
        if not now.can_pay:
            self._remark("A clue costs a turn, and you have none to spare.")
        elif not self._clue and (clue := self.pool.clue(now.word)):
            now.pay()
            now.commit(lambda word: self.pool.clue(word) == clue)
            self._clue = re.sub(rf"(?<!\w){re.escape(now.word)}", "...", clue, flags=re.IGNORECASE)
            self._remark("The clue cost a turn.")
        elif letter := now.letter_to_give():
            now.pay()
            now.give(letter)
            self._remark(f"The letter '{letter}' cost a turn.")
        else:
            self._remark("The last letter is yours to find.")

    def farewell(self) -> list[str]:
        clues = ((word, self.pool.clue(word)) for word in self._lost_words)
        lines = [f"  {word}: {clue}" if clue else f"  {word}" for word, clue in clues]
        return ["Words you missed:", *lines] if lines else []
