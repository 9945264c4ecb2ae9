"""Shapes painted in half-block pixels, at whatever size the window allows."""

import itertools
import math
from collections.abc import Callable

WIDTH, HEIGHT = 40, 26
Spot = tuple[float, float]


class Canvas:
    """A grid of colours. Shapes are placed on a WIDTH by HEIGHT area, centred at the bottom."""

    def __init__(self, columns: int, rows: int) -> None:
        self.pixels = [["#000000"] * columns for _ in range(2 * rows)]
        self._scale = min(columns / WIDTH, 2 * rows / HEIGHT)
        self._left = round((columns - WIDTH * self._scale) / 2)
        self._top = 2 * rows - HEIGHT * self._scale

    def snap(self, x: float, y: float) -> Spot:
        """The middle of the pixel at a spot. What is drawn round it comes out symmetrical."""
        column, row = int(self._left + x * self._scale), int(self._top + y * self._scale)
        return (column + 0.5 - self._left) / self._scale, (row + 0.5 - self._top) / self._scale

    def box(self, colour: str, left: float, top: float, right: float, bottom: float) -> None:
        self._fill(colour, (left, top), (right, bottom), lambda x, y: True)

    def band(self, colour: str, top: float) -> None:
        """Everything below a height, from edge to edge."""
        self.box(colour, -1e4, top, 1e4, HEIGHT)

    def oval(self, colour: str, x: float, y: float, across: float, up: float = 0) -> None:
        # Whatever is smaller than a pixel would come and go with the window's size.
        across, up = (max(it, 0.5 / self._scale) for it in (across, up or across))
        corners = (x - across, y - up), (x + across, y + up)
        self._fill(colour, *corners, lambda u, v: math.hypot((u - x) / across, (v - y) / up) <= 1)
        self._dot(colour, x, y)

    def line(self, colour: str, thickness: float, *spots: Spot) -> None:
        for (x, y), (to_x, to_y) in itertools.pairwise(spots):
            steps = max(1, math.ceil(max(abs(to_x - x), abs(to_y - y)) * self._scale - 0.05))
            for step in range(steps + 1):
                at = x + (to_x - x) * step / steps, y + (to_y - y) * step / steps
                if thickness * self._scale < 1.3:
                    self._dot(colour, *at)
                else:
                    self.oval(colour, *at, thickness / 2)

    def _dot(self, colour: str, x: float, y: float) -> None:
        column, row = int(self._left + x * self._scale), int(self._top + y * self._scale)
        if 0 <= row < len(self.pixels) and 0 <= column < len(self.pixels[0]):
            self.pixels[row][column] = colour

    def _fill(
        self, colour: str, first: Spot, last: Spot, inside: Callable[[float, float], bool]
    ) -> None:
        def span(start: float, end: float, offset: float, size: int) -> range:
            low, high = (offset + it * self._scale - 0.5 for it in (start, end))
            return range(max(0, math.ceil(low)), min(size, math.floor(high) + 1))

        columns = span(first[0], last[0], self._left, len(self.pixels[0]))
        for row in span(first[1], last[1], self._top, len(self.pixels)):
            y = (row + 0.5 - self._top) / self._scale
            for column in columns:
                if inside((column + 0.5 - self._left) / self._scale, y):
                    self.pixels[row][column] = colour
