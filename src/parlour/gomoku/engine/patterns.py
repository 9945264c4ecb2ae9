"""What a stone would make along a line, worked out once for each rule.

A *side* is what an empty cell sees in one direction, nearest first, such as `.XXO`. It ends at
the wall, or once both colours have appeared: nothing beyond can share a five with the cell.
That leaves at most 172 sides, and a new stone turns one side into another by table look-up.
Two opposite sides make a line, and lines that neither the rule nor the network tells apart
share a *shape*.
"""

import cython

from parlour.gomoku.rules import Rule

if not cython.compiled:
    from parlour.gomoku.engine.constants import (
        DEAD,
        FIVE,
        FOUL,
        FOUR,
        LINE_FOUL,
        MAKES_DOUBLE_THREE,
        MAKES_FIVE,
        MAKES_FOUR,
        MAKES_FOUR_AND_MORE,
        MAKES_FOUR_THREE,
        MAKES_THREE,
        MAKES_WIN,
        MAX_SIDES,
        ONE,
        OPEN_FOUR,
        QUIET,
        TALLIES,
        THREE,
        TWO,
    )


class Patterns:
    """One rule's tables. They never change, so boards and threads share them."""

    if not cython.compiled:
        exact: list[bool]
        after: list[int]  # By side, colour and distance: the side once a stone is there.
        empties: list[int]  # By side: a bit for each empty cell in it.
        run: list[int]  # By side and colour: stones in a row next to the centre.
        closed: list[int]  # Whether the opponent's stone ends that row.
        gaps: list[int]  # A bit for each empty cell that the colour can reach.
        known: list[int]
        shape_of: list[int]
        class_of: list[int]
        tally_of: list[int]  # Black's tally in the low half and White's in the high.
        threat_of: list[int]

    def __init__(self, rule: Rule) -> None:
        self.renju = rule is Rule.RENJU
        self.caro = rule is Rule.CARO
        self.exact[0] = rule is not Rule.FREESTYLE
        self.exact[1] = rule in (Rule.STANDARD, Rule.CARO)
        self.reach = 5 if self.exact[0] else 4
        self.sides = self._number_sides()
        self.shapes = self._number_shapes()
        for tally in range(TALLIES):
            self.threat_of[tally] = _threat(tally, self.renju)
            self.threat_of[TALLIES + tally] = _threat(tally, False)

    def _number_sides(self) -> list[str]:
        """List all sides. Side n, up to the reach, has n empty cells and then the wall."""
        sides = ["." * room + "#" for room in range(self.reach)] + ["." * self.reach]
        numbers = {text: side for side, text in enumerate(sides)}
        for side, text in enumerate(sides):  # The list grows as new sides turn up.
            for colour, (own, other) in enumerate((("X", "O"), ("O", "X"))):
                beyond = text.lstrip(own)
                self.run[side * 2 + colour] = len(text) - len(beyond)
                self.closed[side * 2 + colour] = beyond.startswith(other)
                for distance in range(self.reach):
                    changed = text
                    if text[distance : distance + 1] == ".":
                        changed = _visible(text[:distance] + own + text[distance + 1 :])
                        self.empties[side] |= 1 << distance
                        if other not in text[:distance]:
                            self.gaps[side * 2 + colour] |= 1 << distance
                    if changed not in numbers:
                        numbers[changed] = len(sides)
                        sides.append(changed)
                    self.after[side * 16 + colour * 8 + distance] = numbers[changed]
        return sides

    def _number_shapes(self) -> list[tuple[str, str, int, int]]:
        """List all shapes: four cells each way, and each colour's class. Shape 0 has no stones."""
        near = [text[:4] for text in self.sides]
        bare = [not text.strip(".#") for text in near]
        shapes = [("....", "....", ONE, ONE)]
        numbers: dict[tuple[str, str, int, int], int] = {}
        for left in range(len(near)):
            for right in range(left + 1):
                if bare[left] and bare[right]:
                    continue
                black, white = self._classify(left, right, 0), self._classify(left, right, 1)
                key = (min(near[left], near[right]), max(near[left], near[right]), black, white)
                shape = numbers.setdefault(key, len(shapes))
                if shape == len(shapes):
                    shapes.append(key)
                    self.class_of[shape * 2] = black
                    self.class_of[shape * 2 + 1] = white
                    self.tally_of[shape] = _tally(black) | _tally(white) << 16
                self.shape_of[left * MAX_SIDES + right] = shape
                self.shape_of[right * MAX_SIDES + left] = shape
        return shapes

    def _classify(self, left: int, right: int, colour: int) -> int:
        slot = (max(left, right) * MAX_SIDES + min(left, right)) * 2 + colour
        if not self.known[slot]:
            self.known[slot] = 1 + self._derive(left, right, colour)
        return self.known[slot] - 1

    def _derive(self, left: int, right: int, colour: int) -> int:
        if self._wins(left, right, colour):
            return FIVE
        can_foul = self.renju and colour == 0
        row = 1 + self.run[left * 2 + colour] + self.run[right * 2 + colour]
        if row >= 5:
            return LINE_FOUL if can_foul else DEAD
        fives = self._count_fives(left, right, colour)
        if can_foul and fives >= 2 and row != 4:
            return LINE_FOUL
        if fives:
            return FOUR if self._can_block(left, right, colour) else OPEN_FOUR
        # Any lesser line is one stone short of the best line that it can become.
        best = DEAD
        for _ in range(2):
            for distance in range(self.reach):
                if self.gaps[left * 2 + colour] >> distance & 1:
                    grown = self.after[left * 16 + colour * 8 + distance]
                    line_class = self._classify(grown, right, colour)
                    if line_class != LINE_FOUL:
                        best = max(best, line_class)
            left, right = right, left
        return best - 2 if best >= TWO + 2 else min(best, ONE)

    def _wins(self, left: int, right: int, colour: int) -> bool:
        row = 1 + self.run[left * 2 + colour] + self.run[right * 2 + colour]
        if self.caro and self.closed[left * 2 + colour] and self.closed[right * 2 + colour]:
            return False
        return row == 5 or (row > 5 and not self.exact[colour])

    def _count_fives(self, left: int, right: int, colour: int) -> int:
        fives = 0
        for _ in range(2):
            distance = self.run[left * 2 + colour]
            if self.gaps[left * 2 + colour] >> distance & 1:
                fives += self._wins(self.after[left * 16 + colour * 8 + distance], right, colour)
            left, right = right, left
        return fives

    def _can_block(self, left: int, right: int, colour: int) -> bool:
        """Whether one stone stops every five. In caro, closing an end can stop two."""
        for _ in range(2):
            for distance in range(self.reach):
                blocked = self.after[left * 16 + (1 - colour) * 8 + distance]
                if not self._count_fives(blocked, right, colour):
                    return True
            left, right = right, left
        return False


def _visible(text: str) -> str:
    if "X" in text and "O" in text:
        return text[: max(text.index("X"), text.index("O")) + 1]
    return text


def _tally(line_class: int) -> int:
    tally = 1 if line_class >= THREE else 0
    for _ in range(line_class - THREE):
        tally *= 5
    return tally


def _threat(tally: int, can_foul: bool) -> int:
    threes, open_threes = tally % 5, tally // 5 % 5
    fours, open_fours = tally // 25 % 5, tally // 125 % 5
    if tally >= _tally(FIVE):
        return MAKES_FIVE
    if can_foul and (tally >= _tally(LINE_FOUL) or fours + open_fours >= 2):
        return FOUL
    if open_fours or fours >= 2:
        # With two threes beside it, the move may be a foul: only a search can tell.
        return MAKES_FOUR_THREE if can_foul and open_threes >= 2 else MAKES_WIN
    if fours:
        return MAKES_FOUR_THREE if open_threes else MAKES_FOUR_AND_MORE if threes else MAKES_FOUR
    return MAKES_DOUBLE_THREE if open_threes >= 2 else MAKES_THREE if open_threes else QUIET
