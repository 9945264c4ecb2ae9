"""KVTML 2, the vocabulary files of KHangMan and Parley."""

import io

from parlour.hangman.words.formats.markup import elements
from parlour.hangman.words.wordlist import Reading, WordList

_WANTED = {
    "identifier/locale",
    "identifiers/identifier",
    "translation/text",
    "translation/comment",
    "entry/translation",
    "entries/entry",
}


def read_kvtml(text: str, words: WordList, reading: Reading) -> None:
    """The words of one language. The clue is its comment, or else the word in another language."""
    locales: dict[str, str] = {}
    parts: dict[str, str] = {}
    entry: dict[str, dict[str, str]] = {}
    chosen = None
    for element in elements(io.BytesIO(text.encode()), _WANTED, words, "utf-8"):
        if element.path == "identifiers/identifier":
            locales[element.attributes.get("id", "0")] = parts.get("locale", "")
            parts = {}
        elif element.path == "entry/translation":
            entry[element.attributes.get("id", "0")] = parts
            parts = {}
        elif element.path == "entries/entry":
            chosen = chosen or _choose(locales or {"0": ""}, words, reading)
            own = entry.pop(chosen, {})
            other = next(filter(None, (it.get("text") for it in entry.values())), "")
            clue = "" if reading.clue_column == "none" else own.get("comment") or other
            words.add(element.line, own.get("text", ""), clue)
            entry = {}
        else:
            parts[element.path.partition("/")[2]] = element.text.strip()
    if chosen is None:
        raise words.error("no KVTML 2 entries", "save it again from Parley or KWordQuiz")


def _choose(locales: dict[str, str], words: WordList, reading: Reading) -> str:
    ids = list(locales)
    languages = [locale.lower().replace("-", "_").partition("_")[0] for locale in locales.values()]
    numbers = [str(number) for number in range(1, len(ids) + 1)]
    choices = " or ".join(it or number for it, number in zip(languages[:8], numbers, strict=False))
    wanted = reading.column or reading.language
    if wanted in languages:
        index = languages.index(wanted)
    elif wanted in numbers:
        index = numbers.index(wanted)
    elif reading.column:
        raise words.error(f"no column {reading.column!r}", f"give --column {choices}")
    else:
        index = 0
        if len(ids) > 1:
            words.remark("took the first of its languages", f"--column {choices} chooses")
    words.language = languages[index] if languages[index].isalpha() else None
    return ids[index] or "0"
