"""The one idea that an easy puzzle teaches."""

from enum import StrEnum


class Theme(StrEnum):
    OPEN_THREE = "open-three"  # Turn one into an open four.
    FOUR_THREE = "four-three"
    DOUBLE_THREE = "double-three"
    DEFENCE = "defence"  # Meet a four, an open three or a coming double threat.
    FOUL_TRAP = "foul-trap"  # Under renju, make a four that Black may not block.

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    Theme.OPEN_THREE: "open three",
    Theme.FOUR_THREE: "four-three",
    Theme.DOUBLE_THREE: "double three",
    Theme.DEFENCE: "forced defence",
    Theme.FOUL_TRAP: "foul trap",
}
