"""Excel workbooks: the text of one sheet, read as a stream."""

import io
import itertools
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator

from parlour.hangman.words.formats.markup import Element, elements
from parlour.hangman.words.table import MOST_COLUMNS, read_table
from parlour.hangman.words.wordlist import LONGEST_CLUE, Reading, Row, WordList

LARGEST_UNPACKED_MIB = 256
# Real sheets pack to a tenth or so. Small parts may pack as well as they like.
_MOST_PACKING = 100
_SMALL = 1 << 22
_MOST_SHEETS = 20
_A_LIST = 4  # A sheet with fewer rows may be only a cover note.
_BOOK = "xl/workbook.xml"
_REFERENCE = re.compile(r"[A-Z]{1,3}")
_ESCAPE = re.compile(r"_x([0-9A-F]{4})_")


def read_xlsx(data: bytes, words: WordList, reading: Reading) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            read_table(_Workbook(archive, words).rows(reading.sheet), words, reading)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        OSError,
        OverflowError,
        RuntimeError,
        ValueError,
    ):
        raise words.error("a damaged workbook", "save it again, as .xlsx or CSV") from None


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile, words: WordList) -> None:
        self._archive = archive
        self._words = words
        self._allowance = LARGEST_UNPACKED_MIB << 20
        names = archive.namelist()
        if any(name.startswith("collection.anki") for name in names):
            raise words.error("an Anki package", 'export it as "Notes in Plain Text"')
        if _BOOK not in names:
            raise words.error("an archive, but not an Excel workbook", "save it as text or .xlsx")
        self._parts: dict[str, str] = {}
        self._strings: list[str] = []
        for link in self._elements("xl/_rels/workbook.xml.rels", {"Relationships/Relationship"}):
            part = posixpath.normpath(posixpath.join("/xl", link.attributes["Target"])).lstrip("/")
            self._parts[link.attributes["Id"]] = part
            if link.attributes["Type"].endswith("/sharedStrings"):
                self._strings = list(self._shared_strings(part))

    def rows(self, wanted: str | None) -> Iterator[Row]:
        """The rows of the wanted sheet, or else of the first visible one that holds a list."""
        sheets = [sheet.attributes for sheet in self._elements(_BOOK, {"sheets/sheet"})]
        names = ", ".join(repr(sheet["name"]) for sheet in sheets[:8])
        if wanted is None:
            sheets = [sheet for sheet in sheets if sheet.get("state", "visible") == "visible"]
        else:
            named = [sheet for sheet in sheets if sheet["name"].casefold() == wanted.casefold()]
            sheets = named or [it for n, it in enumerate(sheets, 1) if str(n) == wanted]
            if not sheets:
                raise self._words.error(f"no sheet {wanted!r}", f"give --sheet one of {names}")
        opened = ((sheet["name"], self._sheet(sheet)) for sheet in sheets[:_MOST_SHEETS])
        peeked = ((name, list(itertools.islice(rows, _A_LIST)), rows) for name, rows in opened)
        if not (filled := [sheet for sheet in peeked if sheet[1]]):
            return iter(())
        name, first, rest = max(filled, key=lambda sheet: len(sheet[1]))
        if len(filled) > 1:
            self._words.remark(f"took sheet {name!r}", f"--sheet chooses from {names}")
        return itertools.chain(first, rest)

    def _elements(self, part: str, wanted: set[str]) -> Iterator[Element]:
        # The declared size can be trusted, for zipfile reads no further.
        entry = self._archive.getinfo(part)
        self._allowance -= entry.file_size
        if self._allowance < 0 or entry.file_size > _SMALL + _MOST_PACKING * entry.compress_size:
            limit = f"{LARGEST_UNPACKED_MIB} MiB, or {_MOST_PACKING} times its size"
            raise self._words.error(f"unpacks to more than the limit of {limit}", "save it as CSV")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        with self._archive.open(entry) as source:
            yield from elements(source, wanted, self._words)

    def _shared_strings(self, part: str) -> Iterator[str]:
        runs: list[str] = []
        for element in self._elements(part, {"si/t", "r/t", "sst/si"}):
            if element.path == "sst/si":
                yield _text(runs)
                runs = []
            else:
                runs.append(element.text)

    def _sheet(self, sheet: dict[str, str]) -> Iterator[Row]:
        part = self._parts[next((sheet[name] for name in sheet if name.endswith(":id")), "")]
        number = 0
        cells: list[str] = []
        runs: list[str] = []
        for element in self._elements(part, {"c/v", "is/t", "r/t", "row/c", "sheetData/row"}):
            if element.path == "row/c":
                column = _column(element.attributes.get("r", ""), len(cells))
                if runs and column < MOST_COLUMNS:
                    cells += [""] * (column - len(cells))
                    cells.append(self._value(element.attributes.get("t"), runs))
                elif "r" not in element.attributes and column < MOST_COLUMNS:
                    cells.append("")
                runs = []
            elif element.path == "sheetData/row":
                number = int(element.attributes.get("r", number + 1))
                if any(cells):
                    yield Row(number, cells)
                cells = []
            else:
                runs.append(element.text)

    def _value(self, kind: str | None, runs: list[str]) -> str:
        if kind == "s":
            return self._strings[int(runs[0])]
        if kind == "b":  # Excel turns the typed words "true" and "false" into these.
            return "true" if runs[0] == "1" else "false"
        return "" if kind == "e" else _text(runs)


def _text(runs: list[str]) -> str:
    # Cut here, since every row may refer to the same long string.
    text = "".join(runs)[: LONGEST_CLUE + 1]
    return _ESCAPE.sub(lambda it: chr(int(it[1], 16)), text) if "_x" in text else text


def _column(reference: str, default: int) -> int:
    if not (letters := _REFERENCE.match(reference)):
        return default
    number = 0
    for letter in letters[0]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
