"""KVTML 2, the vocabulary files of KHangMan and Parley."""

from xml.etree.ElementTree import Element, SubElement
from xml.parsers import expat

from parlour.hangman.words.wordlist import LONGEST_CLUE, Reading, WordList

_DEEPEST = 100
_MOST_TAGS = 2_000_000


def read_kvtml(text: str, words: WordList, reading: Reading) -> None:
    """The words of one language. The clue is its comment, or else the word in another language."""
    root = _parse(text, words)
    if not (entries := root.findall("kvtml/entries/entry")):
        raise words.error("no KVTML 2 entries", "save it again from Parley or KWordQuiz")
    languages = root.iterfind("kvtml/identifiers/identifier")
    locales = {it.get("id", "0"): it.findtext("locale", "").strip() for it in languages}
    chosen = _choose(locales or {"0": ""}, words, reading)
    for entry in entries:
        forms = {it.get("id", "0"): it for it in entry.iterfind("translation")}
        own = forms.pop(chosen, entry)
        clues = [own.findtext("comment", ""), *(it.findtext("text", "") for it in forms.values())]
        clue = "" if reading.clue_column == "none" else next(filter(str.strip, clues), "")
        words.add(int(entry.attrib["line"]), own.findtext("text", ""), clue)


def _parse(text: str, words: WordList) -> Element:
    """The document within limits, under a nameless root. Each element has its `line`."""
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise words.error("XML that declares its own entities, which can expand", "save it as CSV")
    if text.count("<") + text.count("=") // 2 > _MOST_TAGS:
        raise words.error(f"larger than the limit of {_MOST_TAGS:,} tags", "split it")
    parser, unclosed = expat.ParserCreate("utf-8"), [Element("")]

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(unclosed) > _DEEPEST:
            raise words.error(f"XML nested more than {_DEEPEST} deep", "save it as CSV")
        line = str(parser.CurrentLineNumber)
        unclosed.append(SubElement(unclosed[-1], name, attributes, line=line))

    def add_text(text: str) -> None:
        unclosed[-1].text = (unclosed[-1].text or "")[:LONGEST_CLUE] + text

    parser.buffer_text, parser.CharacterDataHandler = True, add_text
    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: unclosed.pop()
    try:
        parser.Parse(text.lstrip().encode(errors="replace"), True)
    except expat.ExpatError as error:
        cause = f"broken XML ({expat.ErrorString(error.code)})"
        raise words.error(cause, "save it again", error.lineno) from None
    return unclosed[0]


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
