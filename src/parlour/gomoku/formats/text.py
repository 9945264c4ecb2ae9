"""Text in game files, which come from many countries and rarely name their encoding truly."""

import contextlib

from parlour.common.decoding import Decoded, decode
from parlour.common.terminal import harmless


def decode_text(data: bytes, encoding: str | None) -> Decoded:
    """Like `decode`, but knowing that a few Chinese labels are too little for a detector."""
    decoded = decode(data, encoding)
    if decoded.guessed:
        with contextlib.suppress(UnicodeDecodeError):
            return Decoded(data.decode("gb2312"), "gb2312", guessed=True)
    return decoded


def guess_notices(decoded: Decoded) -> list[str]:
    if not decoded.guessed:
        return []
    return [f"text read as {decoded.encoding}; give --encoding if it looks wrong"]


def unix_lines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """A comment with its line breaks, and with nothing that a terminal would obey."""
    return "\n".join(map(harmless, text.split("\n"))).strip()
