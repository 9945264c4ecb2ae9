"""Turn what a real command shows in a terminal into a PNG.

    python scripts/picture.py OUT.png [--size 120x40] [--step KEYS | --step @TEXT]... -- COMMAND...

A step is keys to type, with Python's backslash escapes, or after `@` text to wait for.
"""

import argparse
import functools
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support import Terminal

WIDTH, HEIGHT, MARGIN = 10, 20, 10  # Of a cell, and round the picture, in pixels.
FOREGROUND, BACKGROUND = "d0d0d0", "101010"
NAMES = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]
NORMAL = ["000000", "aa0000", "00aa00", "aa5500", "0000aa", "aa00aa", "00aaaa", "aaaaaa"]
BRIGHT = ["555555", "ff5555", "55ff55", "ffff55", "5555ff", "ff55ff", "55ffff", "ffffff"]
ANSI = {
    **dict(zip(NAMES, NORMAL, strict=True)),
    **{f"bright{name}": colour for name, colour in zip(NAMES, BRIGHT, strict=True)},
    "bfightmagenta": "ff55ff",  # As pyte spells it.
}
# Terminals draw these themselves, so that they join up: left, top, right, bottom, in eighths.
BLOCKS = {
    "▀": (0, 0, 8, 4),
    "▐": (4, 0, 8, 8),
    "▘": (0, 0, 4, 4),
    "▝": (4, 0, 8, 4),
    "▖": (0, 4, 4, 8),
    "▗": (4, 4, 8, 8),
    "▔": (0, 0, 8, 1),
    "▕": (7, 0, 8, 8),
    **{block: (0, 7 - n, 8, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")},
    **{block: (0, 0, n + 1, 8) for n, block in enumerate("▏▎▍▌▋▊▉")},
}
QUADRANTS = {"▙": "▌▗", "▟": "▐▖", "▛": "▌▝", "▜": "▐▘", "▚": "▘▗", "▞": "▝▖"}


@functools.cache
def font(bold, mono=True):
    name = f"DejaVuSans{'Mono' if mono else ''}{'-Bold' if bold else ''}.ttf"
    return ImageFont.truetype(name, 16.6)


@functools.cache
def lacks(text):
    """Whether the fixed-width font draws this as it does a character that it has not got."""
    return bytes(font(False).getmask(text)) == bytes(font(False).getmask("\U0010ffff"))


def blocks(sign):
    """The rectangles that make up a block sign, or none if it is some other sign."""
    if sign in QUADRANTS:
        return [BLOCKS[part] for part in QUADRANTS[sign]]
    return [BLOCKS[sign]] if sign in BLOCKS else []


def colours(cell):
    ink = FOREGROUND if cell.fg == "default" else ANSI.get(cell.fg, cell.fg)
    paper = BACKGROUND if cell.bg == "default" else ANSI.get(cell.bg, cell.bg)
    return (f"#{paper}", f"#{ink}") if cell.reverse else (f"#{ink}", f"#{paper}")


def save(terminal, path):
    """Draw the screen of a Terminal into a PNG file."""
    screen = terminal.screen
    size = (screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, colours(screen.buffer[0][0])[1])
    pen = ImageDraw.Draw(image)
    cells = [
        (MARGIN + x * WIDTH, MARGIN + y * HEIGHT, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    for x, y, cell in cells:
        if cell.data:  # A wide character's second cell is empty.
            pen.rectangle((x, y, x + 2 * WIDTH - 1, y + HEIGHT - 1), colours(cell)[1])
    pen.rectangle((size[0] - MARGIN, 0, *size), colours(screen.buffer[0][0])[1])
    for x, y, cell in cells:
        ink = colours(cell)[0]
        for block in blocks(cell.data):
            left, top, right, bottom = (eighths / 8 for eighths in block)
            corner = (x + right * WIDTH - 1, y + bottom * HEIGHT - 1)
            pen.rectangle((x + left * WIDTH, y + top * HEIGHT, *corner), ink)
        if cell.data.strip() and not blocks(cell.data):
            face = font(cell.bold, mono=not lacks(cell.data))
            pen.text((x, y + 16), cell.data, ink, face, anchor="ls")
        if cell.underscore:
            pen.line((x, y + HEIGHT - 2, x + WIDTH - 1, y + HEIGHT - 2), ink)
    image.save(path, optimize=True)


def follow(terminal, steps):
    """Type keys and wait for text, as the steps say."""
    terminal.wait_for(lambda: terminal.text.strip())
    terminal.settle()
    for step in steps:
        if step.startswith("@"):
            terminal.wait_for(step[1:])
        else:
            terminal.send(step)
        terminal.settle()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("picture")
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--step", action="append", default=[])
    parser.add_argument("command", nargs="+")
    options = parser.parse_args()
    steps = [s.encode("latin-1", "backslashreplace").decode("unicode_escape") for s in options.step]
    with Terminal(*options.command, size=tuple(map(int, options.size.split("x")))) as terminal:
        follow(terminal, steps)
        save(terminal, options.picture)


if __name__ == "__main__":
    main()
