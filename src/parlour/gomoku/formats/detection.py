"""Telling a format from the content."""

import re

from parlour.common.errors import ParlourError
from parlour.gomoku.rules.points import BSD_SIZE

RENLIB_MAGIC = b"\xffRenLib\xff"
RENLIB_CENTRE = 0x78

_SAMPLE = 1 << 16
_SGF = r"\(\s*;\s*(?:[A-Za-z0-9]{1,20}\s*\[|[;()])|\A\s*\(\s*(?:;|[A-Za-z]{1,2}\[)"
_POINT = r"(?<![a-z])([a-z]) ?0*([0-9]{1,3})"


def binary_format(data: bytes) -> str | None:
    if data.startswith(RENLIB_MAGIC):
        return "renlib"
    if len(data) > 1 and data[0] == len(data) - 1 == len(set(data[1:])) and max(data) <= 225:
        return None if re.fullmatch(rb"\s*(?:[a-vA-V][0-9]{1,2}\s*)+", data) else "binpos"
    # The oldest libraries have no header, and open at the centre with few flags or none.
    if len(data) % 2 == 0 and b"\0" in data and data[0] == RENLIB_CENTRE and not data[1] & 0xC7:
        return "renlib"
    return None


def text_format(text: str, size: int | None, notices: list[str]) -> str:
    """The name of the format. Adds a notice if the lettering is in doubt."""
    sample = text.lstrip()[:_SAMPLE]
    if not sample:
        raise ParlourError("the file is empty", "name a saved game, or start a new one")
    if sample[:9].lower() == "piskvorky":
        return "psq"
    if re.match(r'\[\w+\s+"|[^\s(]*[?&]g=gm', sample, re.IGNORECASE):
        return "playok"
    if re.search(_SGF, sample):
        return "sgf"
    sample = re.sub(r"(?m)^[ \t]*#.*", "", sample).strip().lower()
    points = re.findall(_POINT, sample)
    if not points and not re.match(r"(resign|pass)\b", sample):
        line = text.count("\n", 0, len(text) - len(text.lstrip())) + 1
        raise unknown("not a move, nor the start of a game record", line)
    lines = sample.split("\n")
    if re.match(_POINT, sample) and all(len(re.findall(_POINT, line)) < 2 for line in lines):
        # BSD gomoku writes capitals, so a lone `j10` may be a pos string of one move.
        lone = re.fullmatch("[a-z][0-9]+", text.strip())
        return "pos" if lone and size else _one_move_a_line(points, size, notices, bool(lone))
    if not re.search("[0-9][a-z][0-9]", sample) and _lettering_matters(points):
        if points[0] == ("k", "10") and size in (None, BSD_SIZE):
            raise _ambiguous()
        if size == BSD_SIZE:
            notices.append("the letter I is counted; give --format bsd if the list skips it")
    return "pos" if points or sample != "resign" else "bsd"


def unknown(cause: str, line: int | None = None) -> ParlourError:
    formats = "BSD saves, SGF, .psq, RenLib, .pos, PlayOK text and move lists can be read"
    return ParlourError(cause, formats, line=line)


def _one_move_a_line(
    points: list[tuple[str, str]], size: int | None, notices: list[str], lone: bool
) -> str:
    """That is a BSD save, unless something points to a board with a column I."""
    if size not in (None, BSD_SIZE):
        if _lettering_matters(points) and points[0] != ("h", "8"):
            raise _ambiguous()
        return "pos"
    fits_renju_board = all(letter <= "o" and int(row) <= 15 for letter, row in points)
    if size is None and (lone or points[0] == ("h", "8")) and fits_renju_board:
        if any(letter == "i" for letter, _ in points):
            notices.append("read as a 15x15 move list, since a BSD save has no column I")
            return "pos"
        notices.append(
            "the lettering is ambiguous: read as a BSD save, 19x19 without the letter I;"
            " give --format pos if it is a 15x15 move list"
        )
    return "bsd"


def _lettering_matters(points: list[tuple[str, str]]) -> bool:
    letters = {letter for letter, _ in points}
    return "i" not in letters and max(letters, default="a") > "i"


def _ambiguous() -> ParlourError:
    return ParlourError(
        "the lettering is ambiguous: no move shows whether the letter I is skipped",
        "give --format bsd if it is (19x19), or --format pos if not",
    )
