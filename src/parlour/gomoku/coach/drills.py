"""The sets of puzzles that each practise one idea."""

from typing import NamedTuple

from parlour.gomoku.coach.puzzles import Kind, Puzzle, built_in, easy
from parlour.gomoku.coach.themes import Theme
from parlour.gomoku.rules import Rule

_FEW_STONES = 22


class Drill(NamedTuple):
    """The puzzles on one idea."""

    theme: Theme | None
    """None stands for chains of fours, which only the main set has."""
    moves: range = range(1, 100)

    def puzzles(self) -> list[Puzzle]:
        found = easy(self.theme) if self.theme else filter(_is_sparse_chain, built_in())
        return [puzzle for puzzle in found if puzzle.moves in self.moves]


BLOCK_FOUR = Drill(Theme.DEFENCE, range(1, 2))
BLOCK_THREE = Drill(Theme.DEFENCE, range(2, 3))
BLOCK_DOUBLE = Drill(Theme.DEFENCE, range(3, 100))
CHAIN = Drill(None, range(4, 5))


def _is_sparse_chain(puzzle: Puzzle) -> bool:
    stones = sum(map(str.isalpha, puzzle.black + puzzle.white))
    return puzzle.kind is Kind.FOURS and puzzle.rule is not Rule.RENJU and stones <= _FEW_STONES
