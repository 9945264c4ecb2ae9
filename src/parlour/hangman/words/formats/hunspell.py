"""Hunspell dictionaries: a count, then `stem/FLAGS` lines, explained by an .aff file."""

import os
import re

from parlour.common.files import read_file
from parlour.hangman.words.wordlist import LARGEST_FILE_MIB, WordList

_UNFIT = {
    "NOSUGGEST": "marked as never to be suggested",
    "FORBIDDENWORD": "marked as a misspelling",
    "NEEDAFFIX": "not a word by itself",
    "ONLYINCOMPOUND": "not a word by itself",
}
_CHARSETS = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}
_FIELDS = re.compile(r"\t| \w\w:")
_SLASH = re.compile(r"(?<!\\)/")


def affix_file(path: str) -> bytes | None:
    """The .aff file beside a dictionary, if there is one."""
    beside = os.path.splitext(path)[0] + ".aff"
    return read_file(beside, LARGEST_FILE_MIB) if os.path.isfile(beside) else None


def charset(affixes: bytes) -> str | None:
    found = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET[ \t]+([\w-]+)", affixes)
    name = found[1].decode().lower() if found else None
    return name and _CHARSETS.get(name, name)


def read_hunspell(lines: list[str], affixes: str | None, words: WordList) -> None:
    # With no .aff to ask, `!` is taken to mean what it does in the English dictionaries.
    rules = [line.split() for line in ("NOSUGGEST !" if affixes is None else affixes).splitlines()]
    settings = {rule[0]: rule[1] for rule in rules if len(rule) > 1}
    aliases = [rule[1] for rule in rules if len(rule) > 1 and rule[0] == "AF"]
    numbered = {str(number): flags for number, flags in enumerate(aliases) if number}
    flag = re.compile({"long": "..", "num": r"\d+"}.get(settings.get("FLAG", ""), "."))
    unfit = {settings[key]: why for key, why in _UNFIT.items() if key in settings}
    counted = False
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        first, counted = not counted, True
        if first and line.split()[0].isdecimal():
            continue
        if line.startswith(("#", "\t", "/")):
            words.skip(number, line.strip(), "comment")
            continue
        stem, *rest = _SLASH.split(_FIELDS.split(line.strip(), 1)[0], 1)
        flags = "".join(rest).partition(" ")[0]
        if why := next(
            filter(None, map(unfit.get, flag.findall(numbered.get(flags, flags)))), None
        ):
            words.skip(number, stem, why)
        else:
            words.add(number, stem.replace("\\/", "/"))
