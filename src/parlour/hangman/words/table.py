"""Finding the header, the words and the clues among rows of cells, whatever held them."""

import itertools
from collections.abc import Iterable

from parlour.hangman.words.headings import role, sounds_like_title
from parlour.hangman.words.wordlist import Reading, Row, WordList, tidy, unmarked

MOST_COLUMNS = 100
_SAMPLE = 200
_MOST_TITLES = 10
_A_PHRASE = 2.5  # A column with more words a cell than this holds sentences.
_OTHER_COLUMNS = "--column and --clue-column choose others"


def read_table(rows: Iterable[Row], words: WordList, reading: Reading, comma: str = "") -> None:
    """Read rows into `words`. Surplus cells are joined to the clue by `comma`, if there is one."""
    filled = (row for row in rows if any(map(str.strip, row.cells)))
    raw = list(itertools.islice(filled, _SAMPLE))
    if not raw:
        return
    sample = [Row(row.line, [tidy(cell) for cell in row.cells[:MOST_COLUMNS]]) for row in raw]
    titles, has_header = _top(sample, words, reading)
    header = sample[titles].cells if has_header else []
    start = titles + has_header
    for index, row in enumerate(sample[:start]):
        words.skip(row.line, " ".join(_filled(row)), "title" if index < titles else "header")
    body, remaining = sample[start:], itertools.chain(raw[start:], filled)
    if not body:
        return
    if reading.column == "all" or (not (reading.column or header) and _one_row_of_words(body)):
        for line, cells in remaining:
            for cell in filter(str.strip, cells):
                words.add(line, cell)
        return
    word_at, clue_at = _Columns(header, body, words).choose(reading)
    width = len(header) or min((len(it.cells) for it in body if len(it.cells) > 1), default=0)
    for line, cells in remaining:
        word, clue = _cell(cells, word_at).strip(), _cell(cells, clue_at)
        if comma and clue_at == width - 1 and len(cells) > width:
            clue = comma.join(filter(str.strip, cells[clue_at:]))
        if has_header and cells == raw[titles].cells:
            words.skip(line, word, "header")
        elif word:
            words.add(line, word if word.isalpha() else unmarked(word), clue)
        else:
            words.skip(line, " ".join(cells).strip(), "without a word")


def _cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _one_row_of_words(body: list[Row]) -> bool:
    cells = _filled(body[0])
    return len(body) == 1 and len(cells) > 2 and all(cell.count(" ") < 2 for cell in cells)


def _top(sample: list[Row], words: WordList, reading: Reading) -> tuple[int, bool]:
    """How many rows are titles, and whether a header follows them."""
    if reading.header is False:
        return 0, False
    widths = sorted(len(_filled(row)) for row in sample)
    usual = widths[len(widths) // 2]
    for index, row in enumerate(sample[:_MOST_TITLES]):
        cells = _filled(row)
        known = [kind for kind in map(role, cells) if kind]
        if len(known) > 1 or (known == ["word"] and usual == 1 and len(sample) > 1):
            return index, True
        if len(cells) >= usual and not (cells and sounds_like_title(cells[0])):
            break
    titles = 0
    while titles < min(_MOST_TITLES, len(sample) - 1) and _is_title(sample, titles, usual):
        titles += 1
    first, below = sample[titles], sample[titles + 1 :]
    if reading.header:
        return titles, True
    if not below or any(cell.count(" ") > 1 for cell in first.cells):
        return titles, False
    evidence = sum(_header_evidence(first, below, column) for column in range(len(first.cells)))
    shown = ", ".join(_filled(first))[:40]
    if evidence >= 2:
        words.remark(f"took {shown!r} for a header", "--header no keeps it", first.line)
    elif evidence:
        words.remark(f"took {shown!r} for an entry", "--header yes skips it", first.line)
    return titles, evidence >= 2


def _is_title(sample: list[Row], index: int, usual: int) -> bool:
    cells = _filled(sample[index])
    if len(cells) != 1:
        return False
    apart = sample[index + 1].line > sample[index].line + 1
    capital = cells[0][0].isupper() and (apart or " " in cells[0])
    return sounds_like_title(cells[0]) or (usual > 1 and capital)


def _header_evidence(first: Row, below: list[Row], column: int) -> int:
    """How unlike the rest of its column a cell in the first row is."""
    top = first.cells[column]
    rest = [cell for row in below if (cell := _cell(row.cells, column))]
    if not (rest and _has_letters(top)):
        return 0
    if not any(map(_has_letters, rest)):
        return 2
    capital = top[0].isupper() and all(cell[0].islower() for cell in rest)
    terse = " " not in top and all(cell.count(" ") > 1 for cell in rest)
    return (role(top) is not None) + (capital or (terse and len(rest) > 1))


class _Columns:
    def __init__(self, header: list[str], body: list[Row], words: WordList) -> None:
        self._header = header
        self._words = words
        self._width = max(len(header), *(len(row.cells) for row in body))
        # For each column that holds text, the mean number of words in a cell.
        self._wordiness: dict[int, float] = {}
        for column in range(self._width):
            cells = [cell for row in body if (cell := _cell(row.cells, column))]
            if 2 * sum(map(_has_letters, cells)) > len(cells):
                spaces = sum(unmarked(cell).count(" ") for cell in cells)
                self._wordiness[column] = 1 + spaces / len(cells)
        self._fixed = min((len(row.cells) for row in body if len(row.cells) > 1), default=1)

    def choose(self, reading: Reading) -> tuple[int, int | None]:
        """The columns of the word and the clue, with a notice where either could be another."""
        no_clue = reading.clue_column == "none"
        word = self._find(reading.column, "--column")
        clue = None if no_clue else self._find(reading.clue_column, "--clue-column")
        word = self._named("word", clue) if word is None else word
        clue = self._named("clue", word) if clue is None and not no_clue else clue
        sure = True
        if word is None:
            word, sure = self._likeliest_word(clue)
        if clue is None and not no_clue and (others := self._free(word)):
            clue = max(others, key=self._wordiness.__getitem__)
            sure = (
                sure and sum(self._wordiness[it] > 0.6 * self._wordiness[clue] for it in others) < 2
            )
        if not sure:
            taken = f"took {self._name(word)} for the words"
            taken += "" if clue is None else f" and {self._name(clue)} for the clues"
            self._words.remark(taken, _OTHER_COLUMNS)
        return word, clue

    def _free(self, taken: int | None) -> list[int]:
        """The text columns that are left. Cells past a comma within a clue make no column."""
        width = len(self._header) or max(2, self._fixed)
        free = [it for it in self._wordiness if it != taken]
        return [it for it in free if it < width] or free

    def _likeliest_word(self, clue: int | None) -> tuple[int, bool]:
        free = self._free(clue) or [0]
        free = [it for it in free if role(_cell(self._header, it)) != "other"] or free
        if len(free) == 1:
            return free[0], True
        terse = [it for it in free if self._wordiness[it] < 2]
        if self._wordiness[free[0]] <= _A_PHRASE:
            return free[0], terse in ([], free[:1])
        return min(free, key=self._wordiness.__getitem__), False

    def _named(self, wanted: str, taken: int | None) -> int | None:
        found = [i for i, name in enumerate(self._header) if role(name) == wanted and i != taken]
        if len(found) > 1:
            cause = f"several columns could hold the {wanted}s; took {self._name(found[0])}"
            self._words.remark(cause, _OTHER_COLUMNS)
        return found[0] if found else None

    def _find(self, wanted: str | None, option: str) -> int | None:
        if wanted is None:
            return None
        names = [name.casefold() for name in self._header]
        if (name := tidy(wanted).casefold()) in names:
            return names.index(name)
        if wanted in map(str, range(1, self._width + 1)):
            return int(wanted) - 1
        choices = "".join(f" or {name[:20]!r}" for name in self._header[:8] if name)
        raise self._words.error(
            f"no column {wanted!r}", f"give {option} 1 to {self._width}{choices}"
        )

    def _name(self, column: int) -> str:
        heading = _cell(self._header, column)
        return f"column {column + 1}" + (f" ({heading[:20]})" if heading else "")
