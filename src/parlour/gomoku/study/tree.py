"""A bounded view of a tree of moves, however large the library."""

from parlour.common.errors import ParlourError
from parlour.gomoku.coach.commentary import name
from parlour.gomoku.rules import Game, Node
from parlour.gomoku.study.content import TreeMove

_NEIGHBOURS = 250  # Besides the line on show, which no board lets grow very long.


class TreeOutline:
    """Gives each node that it has shown a number of its own."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._ids: dict[Node, int] = {}
        self._nodes: list[Node] = []

    def id_of(self, node: Node) -> int:
        if node not in self._ids:
            self._ids[node] = len(self._nodes)
            self._nodes.append(node)
        return self._ids[node]

    def node(self, id: str) -> Node:
        """The node of this number, unless it has been deleted."""
        if id.isdecimal() and len(id) < 10 and int(id) < len(self._nodes):
            node = step = self._nodes[int(id)]
            while step.parent and step in step.parent.children:
                step = step.parent
            if step is self._game.root:
                return node
        raise ParlourError("there is no such move")

    def around(self, node: Node) -> list[TreeMove]:
        """The node's own line from start to end, and the other moves that are nearest to it."""
        line, up = [*node.main_line()], node
        while up.parent:
            line.append(up := up.parent)
        near, seen = [node], {node}
        for each in near:
            for other in (*each.children, *filter(None, [each.parent])):
                if other not in seen and len(seen) < _NEIGHBOURS:
                    seen.add(other)
                    near.append(other)
        seen.update(line)
        moves, waiting, first = [], [(self._game.root, 0)], self._game.start.to_move
        while waiting:
            each, number = waiting.pop()
            shown = [child for child in each.children if child in seen]
            parent = self.id_of(each.parent) if each.parent else None
            colour = first if number % 2 else first.other
            move = name(each.move, self._game.size) if number else ""
            facts = bool(each.comment), len(each.children) - len(shown)
            moves.append(TreeMove(self.id_of(each), parent, number, colour, move, *facts))
            waiting += [(child, number + 1) for child in reversed(shown)]
        return moves
