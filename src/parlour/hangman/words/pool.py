"""The words that a command may pick from a list, and an account of those that it may not."""

import functools

from parlour.common.errors import ParlourError
from parlour.hangman.rules import Alphabet, cells
from parlour.hangman.words.packs import PackWord, load_pack, packs
from parlour.hangman.words.wordlist import WordList

USUAL_SHORTEST = 6
UHM_LONGEST = 12


class Pool:
    """A list in play. `own` says that it is the user's, who will want to know what was left out."""

    def __init__(self, source: WordList, alphabet: Alphabet, *, own: bool = False) -> None:
        self.source = source
        self.alphabet = alphabet
        self.own = own
        self.whole = source.whole
        """Whether it is a lesson's list, played whole, rather than a dictionary to pick from."""
        self.words = list(source.clues)
        self._advice = ""
        self.left_out = {why: len(lines) for why, lines in source.skipped.items()}
        self.notices = list(source.notices)
        self.pack: dict[str, PackWord] = {}
        # A few things pass for letters with the reader, yet give nothing to guess.
        if not all(map(alphabet.letters, {word[0] for word in self.words})):
            self._keep(
                "without a letter",
                [it for it in self.words if it.isascii() or alphabet.letters(it)],
            )

    def keep_for_hangman(self, shortest: int | None, everything: bool) -> None:
        """BSD hangman's filter: lower-case words of six letters or more, unless told otherwise."""
        spell, letters = self.alphabet.spell, self.alphabet.letters
        before = len(self.words)
        if not everything:
            if lower := [it for it in self.words if it == it.lower()]:
                self._keep("with capitals", lower)
            else:
                cause = "no entry is in lower case, so words are played whatever their case"
                self.notices.append(self.source.error(cause))
            # Only the alphabet knows that a vowel sign belongs to its letter.
            whole = [
                it
                for it in self.words
                if it.isalpha() or (not it.isascii() and spell(it).isalpha())
            ]
            self._keep("with spaces or signs", whole)
        plain = len(self.words)
        if least := shortest or (0 if everything else USUAL_SHORTEST):
            lengths = (
                len(it if it.isascii() and it.isalpha() else letters(it)) for it in self.words
            )
            long = [it for it, length in zip(self.words, lengths, strict=True) if length >= least]
            self._keep(f"shorter than {least} letters", long)
        short, other = len(self.words) < plain, plain < before
        if shortest:
            remedies = ["lower -m"] * short + ["give --all for names and phrases"] * other
            self._advice = ", or ".join(remedies)
        elif short or other:
            self._advice = "--all plays them all" + ", and -m sets the length" * (not other)
        self._insist(self._advice)

    def keep_for_uhm(self) -> None:
        self._keep("with a space", [it for it in self.words if " " not in it])
        self._keep(
            "with an apostrophe", [it for it in self.words if "'" not in it and "’" not in it]
        )
        most = UHM_LONGEST
        short = [it for it in self.words if len(it) <= most or len(cells(it)) <= most]
        self._keep(f"longer than {most} characters", short)
        self._insist("hangman -d with --all plays every entry")

    def _keep(self, why: str, kept: list[str]) -> None:
        if lost := len(self.words) - len(kept):
            self.left_out[why] = self.left_out.get(why, 0) + lost
        self.words = kept

    def _insist(self, remedy: str) -> None:
        if not self.words:
            raise ParlourError(f"no usable word ({self._reasons()})", remedy, file=self.source.name)

    def _reasons(self) -> str:
        return ", ".join(f"{count:,} {why}" for why, count in self.left_out.items())

    def account(self) -> str:
        """How many words are in play, and how many entries are not and why."""
        playing = f"Playing {len(self.words):,} word{'s' * (len(self.words) != 1)}"
        advice = f" ({self._advice})" if self._advice else ""
        return f"{playing}; left out {self._reasons()}{advice}." if self.left_out else f"{playing}."

    @functools.cached_property
    def familiar(self) -> dict[str, PackWord]:
        """What the built-in words of the language know: clues, and how common a word is."""
        language = self.source.language or self.alphabet.language
        known = any(pack.language == language for pack in packs())
        common = {it.word: it for it in load_pack("common", language)} if known else {}
        return common | self.pack

    def clue(self, word: str) -> str:
        """The list's own clue, else the built-in one, else an empty string."""
        if clue := self.source.clues.get(word):
            return clue
        known = self.familiar.get(word)
        return known.clue if known else ""
