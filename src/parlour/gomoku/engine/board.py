"""The engine's board: every empty cell knows what a stone there would make."""

import cython

from parlour.gomoku.engine.patterns import Patterns

if not cython.compiled:
    from parlour.gomoku.engine.constants import (
        CELLS,
        CENSUS_BITS,
        EDGE_SIGHT,
        EMPTY,
        FACES_FOUR_THREE,
        FACES_THREE,
        FOUL,
        HOLDS_FOUR,
        HOLDS_FOUR_THREE,
        MAKES_FIVE,
        MAKES_FOUR,
        MAKES_FOUR_THREE,
        MAKES_THREE,
        MAKES_WIN,
        MARGIN,
        MAX_SIDES,
        MIXER,
        OPEN_FOUR,
        OPEN_THREE,
        PLIES,
        QUIET,
        STRIDE,
        TALLIES,
        WALL,
    )
    from parlour.gomoku.engine.native import can_make_at_least, faces, lowest_bit


class Board:
    """Set up with `clear`, `set_up` and `begin`; then `play` and `undo` up to PLIES moves.

    Each move writes what it changed to a journal. Undoing reads it backwards, and the
    evaluation reads it forwards, when and if a score is needed.
    """

    if not cython.compiled:
        steps: list[int]  # Eight directions; flipping the lowest bit turns one round.
        facing: list[int]  # By direction and distance: the offset of the side that looks back.
        zobrist: list[int]
        stone: list[int]
        edge: list[int]  # By cell: numbers its distances from the two nearest edges.
        sides: list[int]  # By cell and direction.
        shapes: list[int]  # A cell's four shapes, sixteen bits each.
        tally: list[int]
        threat: list[int]  # By colour and cell.
        census: list[int]  # By colour. `cells_making` reads it.
        census_of: list[int]  # By threat: what one such cell adds to a census.
        occupied: list[int]  # A row of bits.
        # By colour and row: 32 bits for the cells that make an open three or better, and above
        # them 32 for those that make a four or better.
        forcing: list[int]
        forcing_of: list[int]  # By threat: those bits, for the first cell of a row.
        played: list[int]  # The move that led to ply n is at n + 1.
        earlier_census: list[int]  # By ply and colour.
        changes_end: list[int]  # By ply: where its part of the journal ends.
        changed_side: list[int]  # An index into `sides`, above sixteen bits of its old value.
        changed_shape: list[int]  # The line's new shape.
        changed_from: list[int]  # The cell's old shapes.
        retallies_end: list[int]
        retallied_cell: list[int]
        retallied_from: list[int]

    def __init__(self, patterns: Patterns, seed: int) -> None:
        self.patterns = patterns
        for line, step in enumerate((1, STRIDE, STRIDE + 1, STRIDE - 1)):
            self.steps[line * 2] = step
            self.steps[line * 2 + 1] = -step
        for direction in range(8):
            for distance in range(8):
                offset = (distance + 1) * self.steps[direction]
                self.facing[direction * 8 + distance] = offset * 8 + (direction ^ 1)
        for threat in range(MAKES_THREE, MAKES_FIVE + 1):
            self.census_of[threat] = self.forcing_of[threat] = 1
            self.census_of[threat] <<= (threat - MAKES_THREE) * CENSUS_BITS
            if threat >= MAKES_FOUR:
                self.forcing_of[threat] |= self.forcing_of[threat] << STRIDE
        self._make_keys(seed)

    def _make_keys(self, seed: int) -> None:
        for index in range(CELLS * 2):
            # Rounds of multiplying and folding make a counter look random.
            mixed = seed * 4099 + index + 1
            for _ in range(5):
                mixed *= MIXER
                mixed ^= mixed >> 29
            self.zobrist[index] = mixed

    def clear(self, size: int) -> None:
        self.size, self.room = size, size * size
        self.ply = self.turn = 0
        # Wall cells hold no stones, so their keys are free to stand for the turn and the size.
        self.key = self.zobrist[size]
        for cell in range(CELLS):
            inside = 0 <= cell % STRIDE - MARGIN < size and 0 <= cell // STRIDE - MARGIN < size
            self.stone[cell] = EMPTY if inside else WALL
            self.shapes[cell] = self.tally[cell] = 0
            self.threat[cell] = self.threat[CELLS + cell] = QUIET
        for row in range(STRIDE):
            self.occupied[row] = self.forcing[row] = self.forcing[STRIDE + row] = 0
        self.census[0] = self.census[1] = 0
        for cell in range(CELLS):
            if self.stone[cell] == EMPTY:
                self.edge[cell] = self._edge_number(cell)
                for direction in range(8):
                    step = self.steps[direction]
                    room = 0
                    while (
                        room < self.patterns.reach and self.stone[cell + (room + 1) * step] != WALL
                    ):
                        room += 1
                    self.sides[cell * 8 + direction] = room

    def _edge_number(self, cell: int) -> int:
        column, row, last = cell % STRIDE - MARGIN, cell // STRIDE - MARGIN, self.size - 1
        across = min(column, last - column, EDGE_SIGHT)
        up = min(row, last - row, EDGE_SIGHT)
        further = max(across, up)
        return further * (further + 1) // 2 + min(across, up)

    def set_up(self, cell: int, colour: int) -> None:
        """Add a stone for good."""
        self._place(cell, colour)
        self.ply = 0

    def begin(self, turn: int, last: int, before_last: int) -> None:
        """End the set-up. The two latest moves guide the policy; 0 stands for none."""
        self.turn = turn
        if turn:
            self.key ^= self.zobrist[0]
        self.played[0], self.played[1] = before_last, last
        self.settled = -1

    def play(self, cell: int) -> None:
        self._place(cell, self.turn)
        self.skip_turn()

    def undo(self) -> None:
        self._lift()
        self.skip_turn()

    def skip_turn(self) -> None:
        self.turn ^= 1
        self.key ^= self.zobrist[0]

    def move_key(self, cell: int) -> int:
        """What playing a cell would change in the key."""
        return self.zobrist[0] ^ self.zobrist[self.turn * CELLS + cell]

    def _place(self, cell: int, colour: int) -> None:
        change, retally = self.changes_end[self.ply], self.retallies_end[self.ply]
        self.stone[cell] = colour
        self.occupied[cell >> 5] ^= 1 << (cell & 31)
        self.key ^= self.zobrist[colour * CELLS + cell]
        self.room -= 1
        self.changed_side[change], self.changed_from[change] = cell * 8 << 16, self.shapes[cell]
        change += 1
        # Until they are applied below, the journal holds each tally's gain.
        self.retallied_cell[retally], self.retallied_from[retally] = cell, -self.tally[cell]
        retally += 1
        # The empty cells that see this one are those that it sees: a byte of bits for each side.
        seen = 0
        for direction in range(7, -1, -1):
            seen = seen << 8 | self.patterns.empties[self.sides[cell * 8 + direction]]
        while seen:
            bit = lowest_bit(seen)
            seen &= seen - 1
            at = cell * 8 + self.facing[bit]
            near, shift, side = at >> 3, (at & 6) * 8, self.sides[at]
            grown = self.patterns.after[side * 16 + colour * 8 + (bit & 7)]
            self.sides[at] = grown
            shape = self.patterns.shape_of[grown * MAX_SIDES + self.sides[at ^ 1]]
            shapes = self.shapes[near]
            old = shapes >> shift & 0xFFFF
            self.shapes[near] = shapes ^ (old ^ shape) << shift
            self.changed_side[change], self.changed_from[change] = at << 16 | side, shapes
            self.changed_shape[change] = shape
            change += 1
            gain = self.patterns.tally_of[shape] - self.patterns.tally_of[old]
            self.retallied_cell[retally], self.retallied_from[retally] = near, gain
            retally += gain != 0  # A branch here would often be mispredicted.
        black = self.earlier_census[self.ply * 2] = self.census[0]
        white = self.earlier_census[self.ply * 2 + 1] = self.census[1]
        for entry in range(self.retallies_end[self.ply], retally):
            near = self.retallied_cell[entry]
            tally = self.tally[near]
            black -= self.census_of[self.threat[near]]
            white -= self.census_of[self.threat[CELLS + near]]
            self._retally(near, tally + self.retallied_from[entry])
            black += self.census_of[self.threat[near]]
            white += self.census_of[self.threat[CELLS + near]]
            self.retallied_from[entry] = tally
        self.census[0], self.census[1] = black, white
        self.ply += 1
        self.played[self.ply + 1] = cell
        self.changes_end[self.ply], self.retallies_end[self.ply] = change, retally

    def _retally(self, cell: int, tally: int) -> None:
        self.tally[cell] = tally
        for colour in range(2):
            old = self.threat[colour * CELLS + cell]
            new = self.patterns.threat_of[colour * TALLIES + (tally >> colour * 16 & 0xFFFF)]
            self.threat[colour * CELLS + cell] = new
            bits = self.forcing_of[old] ^ self.forcing_of[new]
            self.forcing[colour * STRIDE + (cell >> 5)] ^= bits << (cell & 31)

    def _lift(self) -> None:
        cell = self.played[self.ply + 1]
        self.ply -= 1
        self.settled = min(self.settled, self.ply)
        for change in range(self.changes_end[self.ply] + 1, self.changes_end[self.ply + 1]):
            at, side = self.changed_side[change] >> 16, self.changed_side[change] & 0xFF
            self.sides[at] = side
            self.shapes[at >> 3] = self.changed_from[change]
        for entry in range(self.retallies_end[self.ply], self.retallies_end[self.ply + 1]):
            self._retally(self.retallied_cell[entry], self.retallied_from[entry])
        for colour in range(2):
            self.census[colour] = self.earlier_census[self.ply * 2 + colour]
        self.key ^= self.zobrist[self.stone[cell] * CELLS + cell]
        self.stone[cell] = EMPTY
        self.occupied[cell >> 5] ^= 1 << (cell & 31)
        self.room += 1

    def shape_at(self, cell: int, line: int) -> int:
        return self.shapes[cell] >> line * 16 & 0xFFFF

    def line_class(self, cell: int, line: int, colour: int) -> int:
        return self.patterns.class_of[self.shape_at(cell, line) * 2 + colour]

    def threat_at(self, cell: int, colour: int) -> int:
        return self.threat[colour * CELLS + cell]

    def situation(self) -> int:
        """What the side to move faces, plus the best four that it can make."""
        holds = 0
        if can_make_at_least(self, MAKES_FOUR_THREE):
            holds = HOLDS_FOUR_THREE
        elif can_make_at_least(self, MAKES_FOUR):
            holds = HOLDS_FOUR
        if faces(self, MAKES_WIN):
            return FACES_THREE + holds
        return FACES_FOUR_THREE + holds if faces(self, MAKES_FOUR_THREE) else holds

    def is_foul(self, cell: int) -> bool:
        """Whether the side to move is forbidden this empty cell."""
        return self.patterns.renju and self.turn == 0 and self._is_black_foul(cell)

    def has_two_black_threes(self, cell: int) -> bool:
        """Whether a black stone here would make two open threes, of which some may be false."""
        return (self.tally[cell] & 0xFFFF) // 5 % 5 >= 2

    def _is_black_foul(self, cell: int) -> bool:
        if self.threat[cell] == FOUL:
            return True
        if self.threat[cell] == MAKES_FIVE or not self.has_two_black_threes(cell):
            return False
        if self.ply + 1 >= PLIES:
            return True
        threes = 0
        self._place(cell, 0)
        for line in range(4):
            if threes < 2 and self.line_class(cell, line, 0) == OPEN_THREE:
                threes += self._is_three(cell, line)
        self._lift()
        return threes >= 2

    def _is_three(self, cell: int, line: int) -> bool:
        """Whether a legal move that is not a five makes a straight four through this stone."""
        for direction in range(line * 2, line * 2 + 2):
            gap = cell
            while self.stone[gap] == 0:
                gap += self.steps[direction]
            if (
                self.stone[gap] == EMPTY
                and self.line_class(gap, line, 0) == OPEN_FOUR
                and self.threat[gap] != MAKES_FIVE
                and not self._is_black_foul(gap)
            ):
                return True
        return False
