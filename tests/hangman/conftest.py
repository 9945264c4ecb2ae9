import threading

import pytest

from parlour.common.activity import ActivityStack
from parlour.common.profile import Profile
from parlour.hangman.play.guessing import Guessing
from parlour.hangman.play.options import Options
from parlour.hangman.rules import Alphabet
from parlour.hangman.words.pool import Pool
from parlour.hangman.words.wordlist import WordList


@pytest.fixture
def pool():
    """Makes a Pool from words, or from a dict of words and clues."""

    def make(words, language="en"):
        source = WordList("list")
        source.clues = words if isinstance(words, dict) else dict.fromkeys(words.split(), "")
        return Pool(source, Alphabet(language), own=True)

    return make


@pytest.fixture
def listed(tmp_path):
    """Writes a list, and returns its path."""

    def write(content, name="list.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return str(tmp_path / name)

    return write


class Player:
    """Plays a flow with no view."""

    def __init__(self, make):
        self.stack = ActivityStack()
        self.game = make(self.stack)
        self.stack.open(self.game)

    @property
    def sees(self):
        return self.stack.page().content

    @property
    def actions(self):
        return [action.name for action in self.stack.page().actions]

    def act(self, name, answer=""):
        """Returns the first thing that the next page says."""
        self.stack.act(name, answer)
        while job := self.stack.job:
            self.stack.finish(job, lambda: job.work(threading.Event(), job.progress))
        return self.stack.page().notes[0].text if self.stack.activities else None

    def guess(self, letters):
        for letter in letters:
            if "guess" in self.actions:
                self.act("guess", letter)


@pytest.fixture
def start():
    """Starts a game on a pool, and returns its Player."""

    def start(pool, flow=Guessing, seed=1, **options):
        return Player(lambda stack: flow(stack, Profile(), pool, Options(seed=seed, **options)))

    return start
