"""RenLib's libraries: a tree of variations on 15x15, depth first, at two bytes a node."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from parlour.common.errors import ParlourError
from parlour.gomoku.formats.detection import RENLIB_CENTRE, RENLIB_MAGIC
from parlour.gomoku.formats.text import decode_text, guess_notices, tidy, unix_lines
from parlour.gomoku.formats.transcript import (
    MAX_MOVES,
    Pending,
    Transcript,
    check_depth,
    check_moves,
)
from parlour.gomoku.rules import Node, Point, Rule

_SIZE = 15
_HEADER = 20
_NEWEST_MAJOR = 3

_SIBLING = 0x80
_LEAF = 0x40
_OLD_COMMENT = 0x20
_MARK = 0x10
_COMMENT = 0x08
_NO_MOVE = 0x02
_EXTENDED = 0x01
_BOARD_TEXT = 0x100

_POINTS = {16 * y + x + 1: Point(x, _SIZE - 1 - y) for x in range(_SIZE) for y in range(_SIZE)}
_TEXT = re.compile(rb"([^\0]*)\0")
_OLD_TEXT = re.compile(rb"([\0-\x7f]*)[\x80-\xff]")
_CONTROLS_TO_SPACES = bytes(
    32 if byte < 32 and byte not in b"\r\n" else byte for byte in range(256)
)


def read(data: bytes, encoding: str | None) -> Iterator[Pending]:
    if data.startswith(RENLIB_MAGIC):
        if len(data) < _HEADER:
            raise _damaged("the header is cut short", len(data))
        if (major := data[len(RENLIB_MAGIC)]) > _NEWEST_MAJOR:
            raise ParlourError(f"a library of RenLib version {major}", "save it as version 3")
        yield partial(_parse, data, _HEADER, encoding)
    elif data and data[0] == RENLIB_CENTRE:
        yield partial(_parse, data, 0, encoding)


def _parse(data: bytes, start: int, encoding: str | None) -> Transcript:
    if len(data) // 2 > MAX_MOVES:
        check_moves(sum(1 for _ in islice(_nodes(data, start), MAX_MOVES + 1)))
    transcript = Transcript(_SIZE)
    transcript.rules = (Rule.RENJU, Rule.FREESTYLE, Rule.STANDARD)
    transcript.may_overrun = True
    comments: list[tuple[Node, bytes]] = []
    root = transcript.game.root
    node, depth = root, 0
    forks: list[tuple[Node, int]] = []
    marked = False
    for offset, code, flags, comment in _nodes(data, start):
        if flags & _SIBLING:
            forks.append((node, depth))
            check_depth(len(forks))
        if code and code not in _POINTS:
            raise _damaged("a move is off the board", offset)
        # A node without a stone is the root, or a label, or else a pass.
        if not flags & _NO_MOVE and (code or offset != start):
            node, depth = node.add(_POINTS.get(code)), depth + 1
            check_depth(depth)
        if comment:
            comments.append((node, comment))
        marked = marked or bool(flags & (_MARK | _BOARD_TEXT))
        if flags & _LEAF:
            node, depth = forks.pop() if forks else (root, 0)
    if forks or node is not root:
        raise _damaged("the library is cut short", len(data))
    if marked:
        transcript.dropped.append("labels and marks")
    _add_comments(transcript, comments, encoding)
    return transcript


def _nodes(data: bytes, offset: int) -> Iterator[tuple[int, int, int, bytes]]:
    """Each node's offset, point, flags and comment."""
    while offset < len(data):
        end = offset + 2
        if end <= len(data) and data[offset + 1] & _EXTENDED:
            end += 2
        if end > len(data):
            raise _damaged("the library is cut short", offset)
        flags, comment = data[offset + 1], b""
        if flags & _EXTENDED:
            flags |= data[offset + 3] << 8
        if flags & (_COMMENT | _OLD_COMMENT):
            comment, end = _text(data, end, _TEXT if flags & _COMMENT else _OLD_TEXT)
        if flags & _BOARD_TEXT:
            _, end = _text(data, end, _TEXT)
        yield offset, data[offset], flags, comment
        offset = end


def _text(data: bytes, offset: int, pattern: re.Pattern[bytes]) -> tuple[bytes, int]:
    if not (text := pattern.match(data, offset)):
        raise _damaged("a comment has no end", offset)
    return text[1].rstrip(b"\0"), text.end() + text.end() % 2


def _add_comments(
    transcript: Transcript, comments: list[tuple[Node, bytes]], encoding: str | None
) -> None:
    # Decoded together, because one comment is too short to tell its code page from.
    texts = (raw.replace(b"\x08", b"\n").translate(_CONTROLS_TO_SPACES) for _, raw in comments)
    decoded = decode_text(b"\n\f".join(texts), encoding)
    transcript.notices += guess_notices(decoded)
    for (node, _), text in zip(comments, decoded.text.split("\f"), strict=False):
        node.comment = node.comment or tidy(unix_lines(text))


def _damaged(cause: str, offset: int) -> ParlourError:
    return ParlourError(f"{cause} at byte {offset}", "get a whole copy of the library")
