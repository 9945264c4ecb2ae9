"""XML as a stream, so that neither its size nor its entities can run away with the memory."""

from collections.abc import Iterator
from typing import IO, NamedTuple
from xml.parsers import expat

from parlour.hangman.words.wordlist import WordList

_DEEPEST = 100
_CHUNK = 1 << 18
_LONGEST_TAG = 1 << 21


class Element(NamedTuple):
    """An element that has just ended. `path` is its parent's name and its own: `entry/text`."""

    path: str
    attributes: dict[str, str]
    text: str
    line: int


def elements(
    source: IO[bytes], wanted: set[str], words: WordList, encoding: str | None = None
) -> Iterator[Element]:
    """The elements with the wanted paths, children before their parents. Prefixes are dropped."""
    parser = expat.ParserCreate(encoding)
    parser.buffer_text = True
    unclosed: list[tuple[str, dict[str, str], int]] = [("", {}, 0)]
    text: list[str] = []
    ended: list[Element] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(unclosed) > _DEEPEST:
            raise words.error(f"XML nested more than {_DEEPEST} deep", "save it as CSV")
        unclosed.append((name.rpartition(":")[2], attributes, parser.CurrentLineNumber))
        text.clear()

    def end(_: str) -> None:
        name, attributes, line = unclosed.pop()
        if (path := f"{unclosed[-1][0]}/{name}") in wanted:
            ended.append(Element(path, attributes, "".join(text), line))
        text.clear()

    def refuse(*_: object) -> None:
        raise words.error("XML that declares its own entities, which can expand", "save it as CSV")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text.append
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse
    fed, chunk = 0, b"..."
    while chunk:
        chunk = source.read(_CHUNK)
        fed += len(chunk)
        try:
            parser.Parse(chunk, not chunk)
        except (expat.ExpatError, LookupError, ValueError) as error:
            cause = f"broken XML ({str(error).partition(':')[0]})"
            raise words.error(cause, "save it again", parser.CurrentLineNumber) from None
        if fed - parser.CurrentByteIndex > _LONGEST_TAG:  # Expat would rescan it for each chunk.
            raise words.error(f"an XML tag longer than {_LONGEST_TAG >> 20} MiB", "save it as CSV")
        yield from ended
        ended.clear()
