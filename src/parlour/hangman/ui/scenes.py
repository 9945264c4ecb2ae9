"""The pictures in colour. Each shows how many turns are used, and cheers a found word."""

import math
from random import Random

from parlour.hangman.rules import TURNS
from parlour.hangman.ui.canvas import Canvas

_SKY = ("#6fb7ea", "#82c2ee", "#97cdf1", "#aed9f4")
_DUSK = ("#4b4a86", "#7a5c93", "#b87591", "#eba07f")
_RAINBOW = ("#e8453c", "#f58a2e", "#f9d13a", "#3fae5a", "#2f6fd6", "#8d4fd0", "#f06eb0")
_WHITE, _INK, _SUN = "#ffffff", "#33261c", "#ffdf5e"
_HILL, _GRASS, _LEAF = "#8ccb7a", "#5aab4e", "#2c7d3a"
_WOOD, _DARK_WOOD, _ROPE = "#96602f", "#6e4320", "#f3e2b0"
_SACK, _HAT, _MOUTH = "#f3d29a", "#4f7d32", "#8c2f24"
_SHIRT, _TROUSERS = "#e0483e", "#2b4a8c"
_FUR = "#d9a05f"


def paint(canvas: Canvas, picture: str, used: int, won: bool) -> None:
    _landscape(canvas, dusk=used == TURNS)
    if won:
        confetti = Random(3)
        for piece in range(70):
            spot = confetti.uniform(-15, 55), confetti.uniform(0, 20)
            canvas.oval(_RAINBOW[piece % len(_RAINBOW)], *spot, 0.3)
    {"gallows": _gallows, "balloons": _balloons, "flower": _flower}[picture](canvas, used, won)


def _landscape(canvas: Canvas, dusk: bool) -> None:
    for band, colour in enumerate(_DUSK if dusk else _SKY):
        canvas.band(colour, 6 * band if band else -1e4)
    canvas.oval(_SUN, 36.5, 18.5 if dusk else 3.5, 2.6)
    if not dusk:
        for x, y in ((1.5, 8), (45, 10), (-12, 4)):
            canvas.oval(_WHITE, x, y, 4, 1.2)
            canvas.oval(_WHITE, x + 0.5, y - 1, 2.2, 1.4)
    for x, across, up in ((2, 20, 4), (34, 20, 5), (66, 16, 3), (-30, 16, 5)):
        canvas.oval(_HILL, x, 24, across, up)
    canvas.band(_HILL, 21)
    canvas.band(_GRASS, 23)


def _face(canvas: Canvas, x: float, y: float, happy: bool) -> None:
    for side in (-1, 1):
        canvas.box(_INK, x + 1.15 * side - 0.55, y - 1.6, x + 1.15 * side + 0.55, y - 0.4)
        if happy:
            canvas.line(_MOUTH, 0.3, (x + 1.9 * side, y + 1), (x + side, y + 1.9), (x, y + 1.9))
    if not happy:
        canvas.oval(_MOUTH, x, y + 1.9, 1.2, 0.5)


def _gallows(canvas: Canvas, used: int, won: bool) -> None:
    canvas.line(_DARK_WOOD, 1.2, (10.5, 7.5), (15.5, 2.5))
    canvas.box(_WOOD, 9, 1, 11, 23)
    canvas.box(_WOOD, 8, 1, 27, 3)
    canvas.box(_DARK_WOOD, 5, 22, 16, 24)
    canvas.line(_ROPE, 0.6, (23.5, 1.4), (23.5, 5.5))
    if won:
        _scarecrow(canvas, *canvas.snap(28.5, 12.5), TURNS, cheering=True)
    else:
        _scarecrow(canvas, *canvas.snap(23.5, 9.5), used, cheering=False)


def _scarecrow(canvas: Canvas, x: float, y: float, parts: int, cheering: bool) -> None:
    """In BSD's order: head, chest, belly, left leg, left arm, right arm, right leg."""
    for side, leg, arm in ((-1, 4, 5), (1, 7, 6)):
        if parts >= leg:
            canvas.line(_TROUSERS, 1.25, (x + side, y + 8), (x + 2 * side, y + 11.3))
            canvas.line(_SUN, 1.1, (x + 2 * side, y + 12), (x + 3 * side, y + 12))
        if parts >= arm:
            hand = x + 6 * side, y + (1 if cheering else 6)
            canvas.line(_SHIRT, 1.25, (x + 2 * side, y + 4), hand)
            canvas.oval(_SUN, *hand, 0.9)
    if parts >= 3:
        canvas.box(_TROUSERS, x - 1.8, y + 6.4, x + 1.8, y + 8.7)
    if parts >= 2:
        canvas.box(_SHIRT, x - 1.8, y + 3.2, x + 1.8, y + 6.4)
    if parts >= 1:
        canvas.oval(_SACK, x, y, 3.4)
        canvas.box(_HAT, x - 2.4, y - 5.3, x + 2.4, y - 3)
        canvas.box(_HAT, x - 4.4, y - 3.4, x + 4.4, y - 2.5)
        _face(canvas, x, y, happy=cheering or parts < 4)


def _balloons(canvas: Canvas, used: int, won: bool) -> None:
    """A bear, who sinks gently to the grass as the balloons go."""
    x, y = canvas.snap(20.5, 14.5 + used * 3 / TURNS)
    paw = x + 6, y + 1
    spots = ((7.5, 6.5), (33.5, 11), (11.5, 3.5), (29.5, 5), (15.5, 6), (25, 3.5), (20, 3.5))
    left = list(zip(spots, _RAINBOW, strict=True))[used:]
    for (across, down), _ in left:
        canvas.line("#6a9cc6", 0.15, paw, (across, down + 2))
    for (across, down), colour in left:
        canvas.oval(colour, across, down, 2.4, 2.9)
        canvas.oval(colour, across, down + 3, 0.45)
        canvas.oval(_WHITE, across - 1, down - 1, 0.35, 0.55)
    canvas.line(_WOOD, 1.25, (x + 2, y + 4), (x + 4, y + 4), paw if left else (x + 5, y + 6))
    canvas.line(_WOOD, 1.25, (x - 2, y + 4), (x - 4, y + 4), (x - 6, y + (1 if won else 5)))
    canvas.oval(_SHIRT, x, y + 5, 2.9, 2.3)
    for side in (-1, 1):
        canvas.oval(_WOOD, x + 2 * side, y + 7, 1.1)
        canvas.oval(_WOOD, x + 3.4 * side, y - 3, 1.6)
    canvas.oval(_FUR, x, y, 4.3, 3.5)
    _face(canvas, x, y, happy=bool(left))


def _flower(canvas: Canvas, used: int, won: bool) -> None:
    """A flower, which drops a petal a turn."""
    x, y = canvas.snap(20.5, 9.5)
    canvas.line(_LEAF, 1.1, (x, y), (x, 23.5))
    canvas.oval(_LEAF, x - 3, 20.5, 2.8, 1.1)
    canvas.oval(_LEAF, x + 3, 19, 2.8, 1.1)
    for petal, colour in enumerate(_RAINBOW):
        if petal < used:
            canvas.oval(colour, (25, 31, 36, 28, 15, 9, 4)[petal], 24 + (petal == 3), 2.2, 0.9)
        else:
            angle = 2 * math.pi * petal / TURNS
            across, up = math.sin(angle), math.cos(angle)
            canvas.line(colour, 4.2, (x + 5 * across, y - 5 * up), (x + 6.6 * across, y - 6.6 * up))
    canvas.oval(_SUN, x, y, 3.8)
    _face(canvas, x, y, happy=won or used < 5)
