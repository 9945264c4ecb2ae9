"""The one way in for a user's word list, whatever its format."""

import os
import re

from parlour.common.decoding import decode
from parlour.common.files import read_file
from parlour.hangman.words.formats import delimited, plain
from parlour.hangman.words.wordlist import LARGEST_FILE_MIB, MOST_LINES, Reading, WordList

_FOREIGN = {
    b"%PDF-": "a PDF file",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "a compressed file",
}
_ANKI = re.compile(r"#(separator|html|columns|\w+ column):", re.IGNORECASE)
_XML = re.compile(r"\s*<(\?xml|!doctype|!--|kvtml|html)", re.IGNORECASE)
_JSON = re.compile(r'\s*(\[\s*["{[]|\{\s*")')
_HUNSPELL = re.compile(r"\d+[ \t]*[\r\n]+(?:[^\s/]+[\r\n]+){0,50}[^\s/]+/\S")
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"


def read_list(path: str, reading: Reading) -> WordList:
    """The entries of a file."""
    return parse_list(read_file(path, LARGEST_FILE_MIB), path, reading)


def parse_list(data: bytes, name: str, reading: Reading) -> WordList:
    """The entries in a file's bytes. There is at least one, or ParlourError says why not."""
    words = WordList(name)
    for signature, kind in _FOREIGN.items():
        if data.startswith(signature):
            raise words.error(kind, "save it as plain text, CSV or .xlsx")
    if data.startswith((b"PK\3\4", b"PK\5\6", b"\xd0\xcf\x11\xe0")):
        from parlour.hangman.words.formats.workbook import read_workbook

        read_workbook(data, words, reading)
    else:
        _read_text(data, words, reading)
    if not words.clues:
        skipped = ", ".join(f"{len(lines)} {why}" for why, lines in words.skipped.items())
        cause = f"no words (skipped {skipped})" if skipped else "empty"
        raise words.error(cause, "put one word on each line")
    return words


def _read_text(data: bytes, words: WordList, reading: Reading) -> None:
    suffix = os.path.splitext(words.name)[1].lower()
    affixes, declared = None, None
    if suffix == ".dic":
        from parlour.hangman.words.formats import hunspell

        affixes = hunspell.affix_file(words.name)
        declared = hunspell.charset(affixes or b"")
    elif found := re.match(rb"<\?xml[^>]{0,80}encoding=[\"']([\w-]+)", data):
        declared = found[1].decode() if not found[1].lower().startswith(b"utf") else None
    text, encoding, guessed = decode(data, reading.encoding or declared, file=words.name)
    if guessed:
        words.remark(f"not clean UTF-8, so read as {encoding}", "--encoding names another")
    if _XML.match(text) and "<kvtml" in text[:4096]:
        from parlour.hangman.words.formats.kvtml import read_kvtml

        read_kvtml(text, words, reading)
    elif _XML.match(text) or _JSON.match(text):
        raise words.error("XML, HTML or JSON, not a word list", "save it as plain text or CSV")
    elif suffix == ".dic" or _HUNSPELL.match(text):
        from parlour.hangman.words.formats.hunspell import read_hunspell

        rules = None if affixes is None else affixes.decode(encoding, "replace")
        read_hunspell(_lines(text, None, words), rules, words)
    elif _ANKI.match(text):
        from parlour.hangman.words.formats.anki import read_anki

        read_anki(_lines(text, None, words), words, reading)
    else:
        _read_lines(text, words, reading, tabular=suffix in (".csv", ".tsv"))


def _lines(text: str, separator: str | None, words: WordList) -> list[str]:
    if len(text) > MOST_LINES:
        ends = sum(map(text.count, _LINE_ENDS)) - text.count("\r\n")
        if max(ends, text.count(separator or "\n")) > MOST_LINES:
            raise words.error(f"longer than the limit of {MOST_LINES:,} lines", "split it")
    if separator is None:
        return text.splitlines()
    return [
        " ".join(card.splitlines()).strip() for card in re.sub("\r\n?", "\n", text).split(separator)
    ]


def _read_lines(text: str, words: WordList, reading: Reading, tabular: bool) -> None:
    lines = _lines(text, reading.card_separator, words)
    separator = reading.separator
    if lines and (excel := re.fullmatch(r'"?sep=([^"])"?', lines[0])):
        separator, lines[0] = separator or excel[1], ""
    sample = plain.content(lines)
    if len(sample) == 1 and reading.card_separator is None:
        line = lines[sample[0][0] - 1]
        if between := delimited.find_card_separator(line):
            words.remark(f"took {between!r} to end each card", "--card-separator names another")
            lines = _lines(line, between, words)
            sample = plain.content(lines)
    if separator is None:
        separator = delimited.find_separator(sample, words, tabular)
    if separator or reading.column not in (None, "1", "all"):
        from parlour.hangman.words.table import read_table

        comma = separator if separator in (",", ";") else ""
        read_table(delimited.rows(lines, separator or "\t", words), words, reading, comma)
    else:
        plain.read_plain(lines, words, reading, tabular)
