"""Drawing a board with characters, at three scales, with or without colour and Unicode."""

from collections.abc import Mapping
from typing import NamedTuple

from parlour.gomoku.rules import Colour, Point
from parlour.gomoku.rules.diagram import STONE_LETTERS, Spot
from parlour.gomoku.rules.points import column_letters


class Palette(NamedTuple):
    wood: str = "#c99a55"
    frame: str = "#5b3d1c"
    label: str = "#ecd5a8"
    grid: str = "#7a5527"
    stones: tuple[str, str] = ("#16130f", "#fffdf6")
    imagined: tuple[str, str] = ("#5f4a2e", "#ead8b6")
    winning: tuple[str, str] = ("#ffd84a", "#c22d1c")
    """What lights up a winning black stone, and a white one."""
    cursor: str = "#08275c"
    cursor_ground: str = "#6a9fdb"
    warning: str = "#a8150a"
    mark: str = "#0b5a2a"
    last: str = "#d9552f"
    glow: str = "#63c14f"
    """The ground under the last stone, and under winning ones, where stones have their own."""


class Cell(NamedTuple):
    """One character. An empty colour is the terminal's own."""

    char: str
    ink: str = ""
    paper: str = ""
    bold: bool = False
    reverse: bool = False
    underline: bool = False


class Layout(NamedTuple):
    """Where a board's points fall among the characters."""

    size: int
    across: int = 2
    """Columns from one point to the next."""
    down: int = 1
    framed: bool = True
    """The frame is wide, with letters below the board as well as above it."""
    between: bool = False
    """Each point lies at the lower right corner of its character, which gives a stone four
    columns and two lines of its own, and so a rounder shape."""

    @classmethod
    def fitting(cls, size: int, width: int, height: int, discs: bool) -> "Layout":
        """The largest that fits, or else the smallest."""
        for layout in (cls(size, 6, 3), cls(size, 4, 2, between=discs), cls(size)):
            if layout.width <= width and layout.height <= height:
                return layout
        return cls(size, framed=False)

    @property
    def margin(self) -> int:
        return 4 if self.framed else 3

    @property
    def width(self) -> int:
        return self.column(self.size - 1) + self.column(0) + 1 + self.between

    @property
    def height(self) -> int:
        return 1 + self.size * self.down + self.padded + self.framed

    @property
    def padded(self) -> bool:
        """Whether a line of bare wood must go below the grid, to match the one above it."""
        return self.down == 2 and not self.between

    @property
    def middle(self) -> int:
        """Which of a row's lines has its points."""
        return self.down // 2 - self.between

    def column(self, x: int) -> int:
        return self.margin + self.down + x * self.across

    def line(self, y: int) -> int:
        return 1 + (self.size - 1 - y) * self.down + self.middle

    def point_at(self, column: int, line: int) -> Point | None:
        x = (column - self.column(0) + (self.across - 1) // 2) // self.across
        y = self.size - 1 - (line - 1) // self.down
        return Point(x, y) if 0 <= x < self.size and 0 <= y < self.size else None


# A round stone by the lines that it covers. Unicode has eighths only from a cell's foot, so below
# the top line they show the shape of the wood under the stone, with ink and paper exchanged.
_DISCS = {2: ("▗▆▆▖", "▙▂▂▟"), 3: ("▁▄▅▄▁", "     ", "▇▄▃▄▇")}
_JOINTS = ("└┴┘", "├┼┤", "┌┬┐")
_ASCII = str.maketrans("└┴┘├┼┤┌┬┐─│·╋", "+++++++++-|.+")


class Artist(NamedTuple):
    """Draws a board row by row. With no palette, shapes alone tell everything apart."""

    layout: Layout
    palette: Palette | None = Palette()
    ascii: bool = False
    blocks: bool = True
    """The font has eighths of blocks, so that large stones can be round."""

    def letters(self, cursor_x: int | None) -> list[Cell]:
        """The line of column letters."""
        cells = [self._label(" ", False)] * self.layout.width
        for x, letter in enumerate(column_letters(self.layout.size)):
            cells[self.layout.column(x)] = self._label(letter, x == cursor_x)
        return cells

    def ground(self) -> list[Cell]:
        """A line of bare wood between the two sides of the frame."""
        side = [self._label(" ", False)] * self.layout.margin
        return side + [self._on_wood(" ")] * (self.layout.width - 2 * len(side)) + side

    def row(self, y: int, spots: Mapping[int, Spot]) -> list[list[Cell]]:
        """The lines of one row of points, given what stands in each column."""
        layout = self.layout
        lines = [self.ground() for _ in range(layout.down)]
        middle = lines[layout.middle]
        (self._grid_between if layout.between else self._grid)(lines, y)
        here = any(spot.cursor for spot in spots.values())
        number = [self._label(digit, here) for digit in str(y + 1)]
        left, right = layout.margin - 1, layout.width - layout.margin + 1
        middle[left - len(number) : left] = number
        middle[right : right + len(number)] = number
        # Neighbours share the gap between them, and the cursor's brackets must win it.
        for x, spot in sorted(spots.items(), key=lambda item: (item[1].cursor, item[1].last)):
            if layout.between:
                self._square(lines, layout.column(x), spot)
            elif spot.stone is not None and layout.down == 3 and self.discs:
                self._disc(lines, layout.column(x), spot, spot.stone)
            else:
                self._glyph(middle, layout.column(x), spot)
        return lines

    @property
    def discs(self) -> bool:
        """Whether large stones can be round."""
        return self.blocks and not self.ascii and self.palette is not None

    @property
    def _colours(self) -> Palette:
        return self.palette or _NO_COLOUR

    def _label(self, char: str, lit: bool) -> Cell:
        colours = self._colours
        return Cell(char, colours.stones[1] if lit else colours.label, colours.frame, lit)

    def _on_wood(self, char: str) -> Cell:
        char = char.translate(_ASCII) if self.ascii else char
        return Cell(char, self._colours.grid, self._colours.wood)

    def _grid(self, lines: list[list[Cell]], y: int) -> None:
        layout = self.layout
        last, centre = layout.size - 1, layout.middle
        if layout.down > 1:
            span = range(layout.column(0), layout.column(last))
            lines[centre][span.start : span.stop] = [self._on_wood("─")] * len(span)
        for x in range(layout.size):
            column = layout.column(x)
            star = _is_star(Point(x, y), layout.size)
            if layout.down == 1:
                lines[0][column] = self._on_wood("+" if star else "·")
                continue
            joint = _JOINTS[(y > 0) + (y == last)][(x > 0) + (x == last)]
            lines[centre][column] = self._on_wood("╋" if star and self.blocks else joint)
            if y < last:
                lines[0][column] = self._on_wood("│")
            if y > 0 and layout.down == 3:
                lines[2][column] = self._on_wood("│")

    def _grid_between(self, lines: list[list[Cell]], y: int) -> None:
        upper, lower = lines
        layout, last = self.layout, self.layout.size - 1
        for x in range(layout.size):
            if y < last:
                upper[layout.column(x)] = self._on_wood("▕")
            if y > 0:
                lower[layout.column(x)] = self._on_wood("▕")
        for column in range(layout.column(0) + 1, layout.column(last) + 1):
            upper[column] = upper[column]._replace(underline=True)

    def _square(self, lines: list[list[Cell]], column: int, spot: Spot) -> None:
        """A point that lies between characters. The square behind it lights up."""
        colours = self._colours
        if spot.stone is None and not spot.text:
            for line, chars in zip(lines, ("┌  ┐", "└  ┘"), strict=True):
                corners = [Cell(char, colours.cursor, colours.cursor_ground) for char in chars]
                line[column - 1 : column + 3] = corners
            return
        ground = colours.glow if spot.winning else colours.last if spot.last else colours.wood
        ink, body = self._inks(spot)
        _fill_disc(lines, column - 1, body, colours.cursor_ground if spot.cursor else ground)
        if spot.text:
            text = spot.text[-2:].rjust(2)
            lines[0][column : column + 2] = [Cell(char, ink, body, True) for char in text]

    def _disc(self, lines: list[list[Cell]], column: int, spot: Spot, stone: Colour) -> None:
        colours = self._colours
        ink, body = self._inks(spot)
        _fill_disc(lines, column - 2, body, colours.wood)
        text = spot.text or ("★" if spot.winning else "•" if spot.last else "")
        if spot.winning or spot.last:
            ink = colours.winning[stone]
        start = column - len(text) // 2
        lines[1][start : start + len(text)] = [Cell(char, ink, body, True) for char in text]
        if spot.cursor:
            self._brackets(lines[1], column - 3, column + 3, spot)

    def _inks(self, spot: Spot) -> tuple[str, str]:
        """The colour of a mark or number, and of what it is written on."""
        colours = self._colours
        if spot.stone is None:
            return colours.stones[1], colours.warning if spot.text in ("!", "x") else colours.mark
        bodies = colours.imagined if spot.imagined else colours.stones
        return colours.stones[spot.stone.other], bodies[spot.stone]

    def _glyph(self, line: list[Cell], column: int, spot: Spot) -> None:
        colours = self._colours
        roomy = self.layout.down > 1
        text = spot.text[-3:] if roomy else spot.text[-2:]
        start = column - len(text) // 2
        if text:
            reverse = self.palette is None and spot.stone is Colour.BLACK
            bold = spot.stone is None or spot.winning
            cells = [Cell(char, *self._inks(spot), bold, reverse) for char in text]
        elif spot.stone is None:
            cells = [line[column]]
        else:
            # Never bold, which some terminals would turn from black to grey.
            cells = [Cell(self._stone(spot, spot.stone), colours.stones[spot.stone], colours.wood)]
        if roomy and (spot.stone is not None or text):
            line[column - 1] = line[column + 1] = self._on_wood(" ")
        line[start : start + len(cells)] = cells
        left, right = start - 1, start + len(cells)
        if spot.cursor and not text:
            line[column] = line[column]._replace(paper=colours.cursor_ground)
        elif spot.winning and not text:
            glow = colours.winning[spot.stone or 0]
            line[left : right + 1] = [cell._replace(paper=glow) for cell in line[left : right + 1]]
        if spot.cursor or spot.last:
            self._brackets(line, left, right, spot)

    def _stone(self, spot: Spot, stone: Colour) -> str:
        if self.ascii:
            return "#" if spot.winning else STONE_LETTERS[stone]
        # In colour both stones are solid, which reads far better than a white ring.
        hollow = self.palette is None and stone is Colour.WHITE
        if spot.winning:
            return "◆◇"[hollow] if self.blocks else "#"
        return "●○"[hollow]

    def _brackets(self, line: list[Cell], left: int, right: int, spot: Spot) -> None:
        colours = self._colours
        last = colours.stones[spot.stone or 0] if spot.winning else colours.warning
        pair, ink = ("[]", colours.cursor) if spot.cursor else ("()", last)
        for column, char in zip((left, right), pair, strict=True):
            if line[column].char.isdigit():
                continue
            paper = colours.cursor_ground if spot.cursor else line[column].paper
            line[column] = Cell(char, ink, paper, True)


_NO_COLOUR = Palette("", "", "", "", ("", ""), ("", ""), ("", ""), *[""] * 6)


def _fill_disc(lines: list[list[Cell]], left: int, body: str, ground: str) -> None:
    for index, (line, chars) in enumerate(zip(lines, _DISCS[len(lines)], strict=True)):
        ink, paper = (ground, body) if index else (body, ground)
        line[left : left + len(chars)] = [Cell(char, ink, paper) for char in chars]


def _is_star(point: Point, size: int) -> bool:
    """Whether a point has one of the dots that help the eye across a board."""
    edge = 3 if size >= 13 else 2
    corners = (edge, size - 1 - edge) if size >= 9 else ()
    middle = (size // 2,) if size % 2 else ()
    groups = (corners + middle,) if size >= 19 else (corners, middle)
    return any(point.x in group and point.y in group for group in groups)
