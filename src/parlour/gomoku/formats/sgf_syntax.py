"""SGF below the level of the game: charsets, brackets and escapes."""

import codecs
import re
from collections.abc import Iterator

from parlour.common.decoding import Decoded
from parlour.common.errors import ParlourError
from parlour.gomoku.formats.text import decode_text, tidy
from parlour.gomoku.formats.transcript import check_depth, quoted

_INSIDE = r"[^\]\\]*+(?:\\.[^\]\\]*+)*+"
_VALUE = re.compile(rf"\[({_INSIDE})\]", re.DOTALL)
_BRACKET = re.compile(rf"[()]|\[{_INSIDE}\]?", re.DOTALL)
_TOKEN = re.compile(rf"\s*(?:([();])|([A-Za-z0-9]+)((?:\s*\[{_INSIDE}\])+)|(\S+))", re.DOTALL)
_GAME = re.compile(r"\(\s*(?:;|[A-Za-z]{1,2}\[)")
_ROOT = re.compile(rb"(?=\(\s*;[^;()]*?(?<![A-Z])(?:CA|GM|FF|SZ)\[)")
# Programs name the small, old charset and write its larger successor.
_SUPERSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "iso8859-1": "cp1252",
}
_LEGACY = re.compile(r"iso8859|cp(?:8|9|12)|gb|big5|euc|shift|koi8|mac")


def decode_games(data: bytes) -> Decoded:
    """Text of a file whose games may each name a charset. Those that do not fit are detected."""
    pieces = _ROOT.split(data.removeprefix(codecs.BOM_UTF8))
    texts = [_as_declared(piece) for piece in pieces]
    doubtful = b"\n".join(piece for piece, text in zip(pieces, texts, strict=True) if text is None)
    guess = decode_text(doubtful, None)
    whole = "".join(
        piece.decode(guess.encoding, "replace") if text is None else text
        for piece, text in zip(pieces, texts, strict=True)
    )
    return guess._replace(text=whole)


def _as_declared(game: bytes) -> str | None:
    declared = re.search(rb"CA\[\s*([\w -]{1,30})\]", game)
    try:
        name = codecs.lookup(declared[1].decode()).name if declared else ""
    except LookupError:
        name = ""
    for encoding in ("utf-8", _SUPERSETS.get(name, name) if _LEGACY.match(name) else "utf-8"):
        try:
            return game.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def split_games(text: str) -> Iterator[tuple[str, int]]:
    """Each outermost bracket, with its first line. Text between games is no part of them."""
    end, line = 0, 1
    while start := _GAME.search(text, end):
        line += text.count("\n", end, start.start())
        depth, end = 0, len(text)
        for bracket in _BRACKET.finditer(text, start.start()):
            if bracket[0] == "(":
                depth += 1
                check_depth(depth, line)
            elif bracket[0] == ")" and not (depth := depth - 1):
                end = bracket.end()
                break
        # Moves straight after the last bracket mean that it came too early.
        if re.compile(r"[\s)]*;\s*[BW]\[").match(text, end):
            end = len(text)
        yield text[start.start() : end], line
        line += text.count("\n", start.start(), end)


def tokens(game: str, line: int) -> Iterator[tuple[str, list[str], int]]:
    """Brackets, semicolons and properties, each with its raw values and its line."""
    depth = counted = 0
    for token in _TOKEN.finditer(game.rstrip()):
        mark, name, values, stray = token.groups()
        start = token.start(1 if mark else 2 if name else 4)
        line += game.count("\n", counted, start)
        if counted and not depth:
            raise ParlourError("moves follow the game's last `)`", "match the brackets", line=line)
        counted = start
        if mark:
            depth += (mark == "(") - (mark == ")")
            yield mark, [], line
        elif name:
            yield _short_name(name), _VALUE.findall(values), line
        elif re.match(r"\w*\[", stray) and not _VALUE.match(game, game.index("[", start)):
            raise ParlourError("a `[` is never closed", "the file may be cut short", line=line)
        else:
            remedy = "expected a property such as B[hh]"
            raise ParlourError(f"{quoted(stray)} is not SGF", remedy, line=line)
    if depth:
        raise ParlourError("a `(` is never closed", "the file may be cut short", line=line)


def _short_name(name: str) -> str:
    """Old SGF pads names with small letters, as in `AddBlack`."""
    if name.isupper() or name.islower() or (len(name) == 2 and name not in ("Bl", "Wh")):
        return name.upper()
    return re.sub("[a-z]", "", name)


def unescape(value: str) -> str:
    return tidy(re.sub(r"\\\n|\\(.)", r"\1", value))


def escape(text: str) -> str:
    return tidy(text).replace("\\", "\\\\").replace("]", "\\]")
