"""The record of a game: a starting position and a tree of moves."""

from collections.abc import Iterable, Iterator

from parlour.common.errors import ParlourError
from parlour.gomoku.rules.openings import Opening
from parlour.gomoku.rules.points import Point
from parlour.gomoku.rules.position import Position, Rule
from parlour.gomoku.rules.state import State, Step


class Node:
    """A move and its continuations, the main line first. The root and a pass have no move."""

    __slots__ = ("children", "comment", "move", "parent")

    def __init__(self, move: Point | None = None, parent: "Node | None" = None) -> None:
        self.move = move
        self.parent = parent
        self.children: list[Node] = []
        self.comment = ""

    def add(self, move: Point | None) -> "Node":
        """The continuation with this move, made if it is new. Legality is not checked."""
        for child in self.children:
            if child.move == move:
                return child
        self.children.append(Node(move, self))
        return self.children[-1]

    def add_line(self, moves: Iterable[Point | None]) -> "Node":
        """Add several moves in a row, and return the last."""
        node = self
        for move in moves:
            node = node.add(move)
        return node

    def path(self) -> list[Point | None]:
        """The moves from the root to here."""
        moves = []
        node = self
        while node.parent is not None:
            moves.append(node.move)
            node = node.parent
        return moves[::-1]

    def main_line(self) -> Iterator["Node"]:
        """The nodes that follow this one when every first continuation is taken."""
        node = self
        while node.children:
            node = node.children[0]
            yield node


class Game:
    """Colours alternate from `start`, which holds the size, the rule and any set-up stones."""

    def __init__(self, start: Position, moves: Iterable[Point | None] = ()) -> None:
        self.start = start
        self.root = Node()
        self.root.add_line(moves)
        self.opening = Opening()
        self.black = ""
        self.white = ""
        self.result = ""
        """As recorded, in SGF's form: `B+`, `W+R`, `B+T`, `0` for a draw, or empty."""
        self.tags: dict[str, str] = {}
        """Other facts about the game, by SGF property name, such as `DT` and `EV`."""

    @property
    def size(self) -> int:
        return self.start.size

    @property
    def rule(self) -> Rule:
        return self.start.rule

    @property
    def moves(self) -> list[Point | None]:
        """The main line."""
        return [node.move for node in self.root.main_line()]

    @property
    def opening_moves(self) -> int:
        """How many first moves a referee supplied or an opening rule constrained."""
        state = self.opening_state()
        return max(self.opening.supplied, len(state[0].moves) if state else 0)

    def opening_state(self) -> tuple[State, list[Step]] | None:
        """Where the opening's decisions lead, and their steps. None if they do not fit the game."""
        try:
            state = State.first(self.start, self.opening.rule)
            for step in (steps := state.steps(self.opening.decisions)):
                state = state.after(step)
        except ParlourError:
            return None
        moves = self.moves if state.phases else self.moves[: len(state.moves)]
        return (state, steps) if tuple(moves) == state.moves else None

    def position(self, node: Node | None = None) -> Position:
        """The position at a node, or at the end of the main line. Raises IllegalMoveError."""
        return self.start.play(*(self.moves if node is None else node.path()))
