"""Text in game files, which come from many countries and rarely name their encoding truly."""

from parlour.common.decoding import Decoded, decode
from parlour.common.terminal import harmless

# A name or two is too little to choose among all encodings, so only those of players' programs.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = ("gb18030", "big5hkscs", "cp932", "cp949", "cp1250", "cp1251", "cp1252")


def decode_text(data: bytes, encoding: str | None) -> Decoded:
    plain = data.isascii() and b"\0" not in data  # As most are, and they start sooner for it.
    return decode(data, encoding or ("ascii" if plain else None), among=_UNICODE + _LEGACY)


def guess_notices(decoded: Decoded) -> list[str]:
    if not decoded.guessed:
        return []
    return [f"text read as {decoded.encoding}; give --encoding if it looks wrong"]


def unix_lines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """A comment with its line breaks, and with nothing that a terminal would obey."""
    return "\n".join(map(harmless, text.split("\n"))).strip()
