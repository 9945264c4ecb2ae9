import pytest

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
