"""How a game is to be played, wherever it is started."""

from typing import NamedTuple

PICTURES = ("gallows", "balloons", "flower")


class Options(NamedTuple):
    level: str | None = None
    evil: bool = False
    seed: int | None = None
    picture: str | None = None
    """None is the one that the player last chose."""
    right_to_left: bool = False
    plain: bool = False
    """No picture and no alphabet are drawn, so that start-up need not pay for them."""
