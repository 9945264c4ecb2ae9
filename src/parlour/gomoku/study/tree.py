"""Bounded looks at a tree of moves, however large the library."""

from parlour.common.errors import ParlourError
from parlour.gomoku.coach.commentary import name
from parlour.gomoku.rules import Game, Node, Point, Position
from parlour.gomoku.rules.points import transform
from parlour.gomoku.study.content import TreeMove

_NEIGHBOURS = 250  # Besides the line on show, which no board lets grow very long.
_VISITS = 20_000  # In a search for transpositions, which must not hold up a key.
_ANY = Point(0, 1)  # On no axis of any board, so it tells the symmetries apart.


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


def transpositions(
    game: Game, node: Node, position: Position
) -> list[tuple[Node, list[Point | None]]]:
    """The other nodes with this position in any order or symmetry, and their moves, turned to suit.

    Only moves onto the position's own stones are followed, so the size of the tree hardly matters.
    """
    size, start, found = game.size, game.start, {}
    passes, budget = node.path().count(None), _VISITS
    for symmetry in range(8):
        stones = {transform(point, size, symmetry): its for point, its in position.stones.items()}
        if not start.stones.items() <= stones.items():
            continue
        back = next(
            n for n in range(8) if transform(transform(_ANY, size, symmetry), size, n) == _ANY
        )
        waiting = [(game.root, start.to_move, len(stones) - len(start.stones), passes)]
        while waiting and (budget := budget - 1) > 0:
            each, colour, lacking, spare = waiting.pop()
            if (
                not lacking
                and colour is position.to_move
                and each is not node
                and each not in found
            ):
                moves = (child.move for child in each.children)
                found[each] = [move and transform(move, size, back) for move in moves]
            for child in each.children if lacking or spare else ():
                if child.move is None and spare:
                    waiting.append((child, colour.other, lacking, spare - 1))
                elif child.move and stones.get(child.move) is colour:
                    waiting.append((child, colour.other, lacking - 1, spare))
    return list(found.items())
