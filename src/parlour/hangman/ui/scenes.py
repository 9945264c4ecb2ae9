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
_SKIN, _SHIRT, _TROUSERS = "#f4c08f", "#e0483e", "#2b4a8c"
_FUR, _MUZZLE = "#a8693a", "#f0d3a8"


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
    canvas.oval(_SUN, 36, 19 if dusk else 4, 2.9)
    if not dusk:
        for x, y in ((1.5, 8), (45, 10), (-12, 4)):
            canvas.oval(_WHITE, x, y, 4, 1.2)
            canvas.oval(_WHITE, x + 0.5, y - 1, 2.2, 1.4)
    for x, across, up in ((-2, 18, 4), (38, 16, 5), (66, 16, 3), (-30, 16, 5)):
        canvas.oval(_HILL, x, 24, across, up)
    canvas.band(_GRASS, 23)


def _face(canvas: Canvas, x: float, y: float, happy: bool) -> None:
    for side in (-1, 1):
        canvas.oval(_INK, x + side, y - 1, 0.35)
    corner, middle = (y + 0.7, y + 1.4) if happy else (y + 1.4, y + 1)
    canvas.line(_INK, 0.3, (x - 1, corner), (x - 0.4, middle), (x + 0.4, middle), (x + 1, corner))


def _gallows(canvas: Canvas, used: int, won: bool) -> None:
    canvas.line(_DARK_WOOD, 1.2, (10.5, 7.5), (15.5, 2.5))
    canvas.box(_WOOD, 9, 1, 11, 23)
    canvas.box(_WOOD, 8, 1, 27, 3)
    canvas.box(_DARK_WOOD, 5, 22, 16, 24)
    canvas.line(_ROPE, 0.6, (23.5, 1.4), (23.5, 5.5))
    if won:
        _figure(canvas, 29.5, 11.5, TURNS, cheering=True)
    else:
        _figure(canvas, 23.5, 8.5, used, cheering=False)


def _figure(canvas: Canvas, x: float, y: float, parts: int, cheering: bool) -> None:
    """In BSD's order: head, chest, belly, left leg, left arm, right arm, right leg."""
    for side, leg, arm in ((-1, 4, 5), (1, 7, 6)):
        if parts >= leg:
            canvas.line(_TROUSERS, 1.2, (x + side, y + 8), (x + 2 * side, y + 12))
            canvas.line(_INK, 1, (x + 2 * side, y + 12), (x + 3 * side, y + 12))
        if parts >= arm:
            hand = x + 5 * side, y + (0 if cheering else 6)
            canvas.line(_SHIRT, 1.1, (x + 2 * side, y + 3), hand)
            canvas.oval(_SKIN, *hand, 0.7)
    if parts >= 3:
        canvas.box(_TROUSERS, x - 1.5, y + 5.5, x + 1.5, y + 8.5)
    if parts >= 2:
        canvas.box(_SHIRT, x - 1.5, y + 2.2, x + 1.5, y + 5.5)
    if parts >= 1:
        canvas.oval(_DARK_WOOD, x, y - 1, 2.7)
        canvas.oval(_SKIN, x, y, 2.6)
        _face(canvas, x, y, happy=cheering or parts < 4)


def _balloons(canvas: Canvas, used: int, won: bool) -> None:
    """A bear, who sinks gently to the grass as the balloons go."""
    x, y = 20.5, 15.5 + round(used * 3 / TURNS)
    paw = x + 4, y
    spots = ((7.5, 6.5), (33.5, 9), (11.5, 3.5), (29.5, 5), (15.5, 6), (25, 3.5), (20, 3.5))
    left = list(zip(spots, _RAINBOW, strict=True))[used:]
    for (across, down), _ in left:
        canvas.line("#dff0fb", 0.15, paw, (across, down + 2))
    for (across, down), colour in left:
        canvas.oval(colour, across, down, 2.4, 2.9)
        canvas.oval(colour, across, down + 3, 0.45)
        canvas.oval(_WHITE, across - 1, down - 1, 0.35, 0.55)
    canvas.line(_FUR, 1.3, (x + 1, y + 4), (x + 4, y + 2), paw if left else (x + 4, y + 4))
    canvas.line(_FUR, 1.3, (x - 1, y + 4), (x - 4, y + (1 if won else 4)))
    canvas.oval(_FUR, x, y + 4, 2.5)
    canvas.oval(_MUZZLE, x, y + 4.5, 1.2)
    for side in (-1, 1):
        canvas.oval(_DARK_WOOD, x + 2 * side, y + 6.3, 1.1)
        canvas.oval(_DARK_WOOD, x + 2.4 * side, y - 2.6, 1.1)
    canvas.oval(_FUR, x, y - 0.3, 3.1, 2.7)
    canvas.oval(_MUZZLE, x, y + 1, 1.9, 1.2)
    _face(canvas, x, y, happy=bool(left))


def _flower(canvas: Canvas, used: int, won: bool) -> None:
    """A flower, which drops a petal a turn."""
    x, y = 20.5, 9.5
    canvas.line(_LEAF, 1.1, (x, y), (x, 23.5))
    canvas.oval(_LEAF, x - 3, 20.5, 2.8, 1.1)
    canvas.oval(_LEAF, x + 3, 19, 2.8, 1.1)
    for petal, colour in enumerate(_RAINBOW):
        if petal < used:
            canvas.oval(colour, (25, 31, 36, 28, 15, 9, 4)[petal], 24 + (petal == 3), 2.2, 0.9)
        else:
            angle = 2 * math.pi * petal / TURNS
            across, up = math.sin(angle), math.cos(angle)
            canvas.line(colour, 4.2, (x + 4.5 * across, y - 4.5 * up), (x + 6 * across, y - 6 * up))
    canvas.oval(_SUN, x, y, 3.6)
    _face(canvas, x, y, happy=won or used < 5)
