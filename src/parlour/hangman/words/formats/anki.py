"""Anki's "Notes in plain text": a table under `#key:value` lines, with HTML in its cells."""

import html
import re
from collections.abc import Iterator

from parlour.hangman.words.formats import delimited
from parlour.hangman.words.table import read_table
from parlour.hangman.words.wordlist import Reading, Row, WordList

_BOOKKEEPING = ("guid column", "notetype column", "deck column", "tags column")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_BREAK = re.compile(r"</?(?:br|div|p|li|td|hr)\b[^<>]*>|\[sound:[^\][]*\]", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z!][^<>]*>")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*)\}\}")


def read_anki(lines: list[str], words: WordList, reading: Reading) -> None:
    settings = {}
    for index, line in enumerate(lines):
        if not line.startswith("#"):
            break
        key, _, value = line[1:].partition(":")
        settings[key.lower()] = value
        lines[index] = ""
    named = settings.get("separator", "tab")
    separator = reading.separator or _SEPARATORS.get(named.strip().lower(), named[:1] or "\t")
    if separator == '"':
        raise words.error("a quote cannot separate cells", "export the notes again")
    hidden = {settings.get(key, "").strip() for key in _BOOKKEEPING}
    marked_up = settings.get("html", "true").strip().lower() != "false"

    def notes() -> Iterator[Row]:
        if "columns" in settings:
            yield Row(1, settings["columns"].split(separator))
        yield from delimited.rows(lines, separator, words)

    def cards() -> Iterator[Row]:
        for line, cells in notes():
            fields = [cell for number, cell in enumerate(cells, 1) if str(number) not in hidden]
            yield Row(line, _unclozed([_plain(it) if marked_up else it for it in fields]))

    read_table(
        cards(), words, reading._replace(header="columns" in settings or bool(reading.header))
    )


def _plain(field: str) -> str:
    text = _TAG.sub("", _BREAK.sub(" ", field))
    # Python refuses to convert very long numbers, and no character has one.
    return html.unescape(re.sub(r"&#\d{9,};?", "", text))


def _unclozed(fields: list[str]) -> list[str]:
    """A cloze note as its first gap's word, and its sentence for a clue."""
    if not (fields and (gap := _CLOZE.search(fields[0]))):
        return fields
    sentence = f"{fields[0][: gap.start()]}...{fields[0][gap.end() :]}"
    return [gap[1].partition("::")[0], _CLOZE.sub(lambda it: it[1].partition("::")[0], sentence)]
