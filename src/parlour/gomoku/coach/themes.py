"""The one idea that an easy puzzle teaches."""

from enum import StrEnum


class Theme(StrEnum):
    OPEN_THREE = "open-three"
    FOUR_THREE = "four-three"
    DOUBLE_THREE = "double-three"
    DEFENCE = "defence"
    FOUL_TRAP = "foul-trap"

    @property
    def words(self) -> str:
        return _WORDS[self][0]

    @property
    def about(self) -> str:
        return _WORDS[self][1]


_WORDS = {
    Theme.OPEN_THREE: ("open three", "Turn one into an open four."),
    Theme.FOUR_THREE: ("four-three", "Make a four and an open three with one stone."),
    Theme.DOUBLE_THREE: ("double three", "Make two open threes with one stone."),
    Theme.DEFENCE: ("forced defence", "Stop a four, an open three or a coming double threat."),
    Theme.FOUL_TRAP: ("foul trap", "Under renju, make a four that Black may not block."),
}
