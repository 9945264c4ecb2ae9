"""Searches as training needs them, and the networks that they use, as bytes that can travel."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.constants import DECIDED, MAKES_FIVE
from parlour.gomoku.engine.depth_loop import MAX_DEPTH, DepthLoop, Variation
from parlour.gomoku.engine.search import Search
from parlour.gomoku.engine.table import Table
from parlour.gomoku.engine.weights import read_network
from training.records import PATTERNS, RULES

Networks = dict[str, bytes]
"""The files of a folder of networks, by name. None at all stands for the pattern evaluation."""

OVERRUN = 4  # A depth may be finished at up to this many times the nodes.


def read_networks(folder: Path) -> Networks:
    return {file.name: file.read_bytes() for file in folder.glob("*.net")}


@contextlib.contextmanager
def unpacked(networks: Networks) -> Iterator[str]:
    """A folder of these networks, or no name if there are none."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in networks.items():
            Path(folder, name).write_bytes(data)
        yield folder if networks else ""


class Labeller:
    """One rule's search. Unlike an Engine, it wastes nothing on a depth that it cannot finish."""

    def __init__(self, search: Search) -> None:
        self.search, self.board = search, search.board

    def forget(self) -> None:
        self.search.table.clear()
        self.search.forget()

    def set_up(self, size: int, moves: Sequence[int]) -> None:
        self.board.clear(size)
        for number, move in enumerate(moves):
            self.board.set_up(move, number % 2)
        self.board.begin(len(moves) % 2, moves[-1], moves[-2] if len(moves) > 1 else 0)

    def value(self) -> int:
        """The network's score, with no search."""
        return self.search.evaluation.score()

    def blocks_five(self, move: int) -> bool:
        return self.board.threat_at(move, 1 - self.board.turn) == MAKES_FIVE

    def likely_lines(self, count: int) -> list[Variation]:
        """The best few moves, at one ply."""
        return self._first_ply(count).best

    def pick_sample(self, number: int) -> None:
        """Have the next search note the position that is this many along among those it judges."""
        self.search.evaluation.until_sample = number

    def sample(self) -> list[int]:
        """The moves that lead from the searched position to the one that was noted."""
        self.search.evaluation.until_sample = 0
        return self.search.evaluation.sample()

    def best_line(self, nodes: int) -> Variation | None:
        """The result of the first depth to end beyond so many nodes. None if no move is legal."""
        budget = self.search.budget
        self.search.table.grow_older()
        enough = budget.nodes + nodes
        loop = self._first_ply(1)
        if not loop.best:
            return None
        if not self.blocks_five(loop.best[0].cells[0]):
            budget.allow(None, OVERRUN * nodes)
            for _ in loop.depths(2, MAX_DEPTH):
                if budget.nodes >= enough or abs(loop.best[0].score) >= DECIDED:
                    break
        return loop.best[0]

    def _first_ply(self, lines: int) -> DepthLoop:
        loop = DepthLoop(self.search, barred=[], lines=lines)
        self.search.budget.allow(None, None)
        next(loop.depths(1, 1))
        return loop


def labellers(networks: Networks, seed: int, table_mib: int) -> list[Labeller]:
    """One for each rule, in the order of RULES."""
    result = []
    with unpacked(networks) as folder:
        for rule, patterns in zip(RULES, PATTERNS, strict=True):
            network = read_network(folder, rule, patterns) if folder else None
            result.append(Labeller(Search(Board(patterns, seed), network, Table(table_mib))))
    return result
