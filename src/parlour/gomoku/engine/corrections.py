"""Learns, while a search runs, how far the network errs after each move.

What the network overlooks in one position, it overlooks in most others with the same last moves.
"""

import cython

from parlour.gomoku.engine.board import Board

if not cython.compiled:
    from parlour.gomoku.engine.constants import (
        CELLS,
        CONTEXT_SLOTS,
        CONTEXTS,
        CORRECTION_BOTH,
        CORRECTION_DEPTH,
        CORRECTION_EARLIER,
        CORRECTION_LAST,
        CORRECTION_LINES,
        CORRECTION_MOST_ERROR,
        CORRECTION_STEP,
        MIXER,
        PLY,
    )


class Corrections:
    """Keeps a running error for each of a position's contexts. One thread owns it."""

    if not cython.compiled:
        errors: list[int]  # By context and slot. Each lies within 4096 either way.
        slots: list[int]  # Those of the position last located.

    def __init__(self, board: Board) -> None:
        self.board = board

    def forget(self) -> None:
        for slot in range(CONTEXTS * CONTEXT_SLOTS):
            self.errors[slot] = 0

    def amount(self) -> int:
        """What to add to the network's value of the position."""
        self._locate()
        total = self.errors[self.slots[0]] * CORRECTION_LAST
        total += self.errors[self.slots[1]] * CORRECTION_LINES
        total += self.errors[self.slots[2]] * CORRECTION_BOTH
        total += self.errors[self.slots[3]] * CORRECTION_EARLIER
        return total // 4096

    def learn(self, error: int, depth: int) -> None:
        """A search to this depth scored the position so far above its corrected value."""
        self._locate()
        error = max(-CORRECTION_MOST_ERROR, min(CORRECTION_MOST_ERROR, error))
        change = error * min(depth + PLY // 2, CORRECTION_DEPTH) * CORRECTION_STEP // (64 * PLY)
        change = max(-4096, min(4096, change))
        for context in range(CONTEXTS):
            # Each step also pulls towards zero, which keeps the error within its bounds.
            slot = self.slots[context]
            self.errors[slot] += change - self.errors[slot] * abs(change) // 4096

    def _locate(self) -> None:
        """Find the position's slot in each context, in the order in which `amount` weighs them."""
        ply, own = self.board.ply, self.board.turn * CELLS
        last = self.board.played[ply + 1]
        # A stone's cell keeps the shapes that it had when it was played. Multiplying mixes their
        # bits into the highest ones.
        lines = self.board.shapes[last] * MIXER * MIXER >> 50
        self.slots[0] = own + last
        self.slots[1] = lines + own + last
        self.slots[2] = (own + self.board.played[ply]) * 331 + last
        self.slots[3] = own + self.board.played[max(0, ply - 1)]
        for context in range(CONTEXTS):
            self.slots[context] = context * CONTEXT_SLOTS + self.slots[context] % CONTEXT_SLOTS
