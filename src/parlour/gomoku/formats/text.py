"""Text in game files, which come from many countries and rarely name their encoding truly."""

import contextlib
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from parlour.common.decoding import Decoded, decode
from parlour.common.errors import ParlourError
from parlour.common.terminal import harmless

# A name or two is too little to choose among all encodings, so only those of players' programs.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = ("gb18030", "big5hkscs", "cp932", "cp949", "cp1250", "cp1251", "cp1252")
_SAMPLE = 500
_VOTES = 7
_LEAST_BYTES_A_VOTE = 40

DAMAGE = "\ufffd"
"""Stands in a comment for bytes that are no text."""


def decode_text(data: bytes, encoding: str | None) -> Decoded:
    plain = data.isascii() and b"\0" not in data  # As most are, and they start sooner for it.
    return decode(data, encoding or ("ascii" if plain else None), among=_UNICODE + _LEGACY)


def usual_encoding(comments: Iterable[bytes], encoding: str | None) -> Decoded:
    """The encoding of most comments, with no text. One damaged comment would mislead chardet."""
    if encoding is not None:
        return decode_text(b"", encoding)
    sample = sorted(islice((it for it in comments if not it.isascii()), _SAMPLE), key=len)
    enough = max(_LEAST_BYTES_A_VOTE, sum(map(len, sample)) // _VOTES)
    votes = Counter({Decoded("", "utf-8"): 0})
    while sample:
        group = sample.pop()
        while sample and len(group) < enough:
            group += b"\n" + sample.pop()
        with contextlib.suppress(ParlourError):
            votes[decode_text(group, None)._replace(text="")] += len(group)
    return votes.most_common(1)[0][0]


def guess_notices(decoded: Decoded) -> list[str]:
    if not decoded.guessed:
        return []
    return [f"text read as {decoded.encoding}; give --encoding if it looks wrong"]


def unix_lines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """A comment with its line breaks, and with nothing that a terminal would obey."""
    if text.isprintable():
        return text.strip()
    return "\n".join(map(harmless, text.split("\n"))).strip()
