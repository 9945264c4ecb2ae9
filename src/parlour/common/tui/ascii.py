"""ASCII stand-ins, cell for cell, for terminals that cannot draw anything else."""

import unicodedata

from rich.cells import cell_len

_LIKENESSES = {
    "-": "─━═╌┄╴╶╸╺▔–—−",
    "|": "│┃║╎┆╵╷▏▕▎▊",
    "_": "▁▂",
    "/": "╱",
    "\\": "╲",
    "X": "●⬤◉✗╳",
    "O": "○◯◎",
    "x": "×",
    ".": "·∙…░",
    "*": "•★☆◆◇✓",
    "<": "←◀◂‹«",
    ">": "→▶▸›»",
    "^": "↑▲▴",
    "v": "↓▼▾",
    "'": "‘’",
    '"': "“”„",
}
_DRAWING = {
    **dict.fromkeys(range(0x2500, 0x2580), "+"),
    **dict.fromkeys(range(0x2580, 0x2600), "#"),
    **{ord(sign): plain for plain, signs in _LIKENESSES.items() for sign in signs},
}


def plain_drawing(text: str) -> str:
    """Text with its lines, blocks and signs in ASCII, and its letters as they were."""
    return text if text.isascii() else text.translate(_DRAWING)


def plain_text(text: str) -> str:
    """Text wholly in ASCII. Letters lose their accents, and what has no likeness becomes `?`."""
    text = plain_drawing(text)
    return text if text.isascii() else "".join(map(_plain_letter, text))


def _plain_letter(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base.isascii() else "?" * cell_len(letter)
