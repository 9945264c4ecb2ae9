"""A game as a file tells it, and the replay that turns it into a legal Game."""

from collections.abc import Callable, Iterable, Iterator

from parlour.common.errors import ParlourError
from parlour.gomoku.rules import (
    MAX_SIZE,
    MIN_SIZE,
    Colour,
    Game,
    IllegalMoveError,
    Node,
    Outcome,
    Point,
    Position,
    Rule,
)
from parlour.gomoku.rules.points import by_colour

MAX_MIB = 64
MAX_MOVES = 2_000_000
MAX_DEPTH = 1000
MAX_GAMES = 500_000
DEFAULT_SIZE = 15

Pending = Callable[[], "Transcript"]
"""A game that has been found in a file but not parsed, so that it cannot spoil the others."""


class Transcript:
    """What a reader fills in. Nothing in it is checked against the rules before `replay`."""

    def __init__(self, size: int, line: int | None = None) -> None:
        if not MIN_SIZE <= size <= MAX_SIZE:
            remedy = f"sizes are {MIN_SIZE} to {MAX_SIZE}"
            raise ParlourError(f"no board of size {size}", remedy, line=line)
        self.game = Game(Position(size))
        self.size = size
        self.setup: dict[Point, Colour] = {}
        self.to_move = Colour.BLACK
        self.rules: tuple[Rule, ...] = (Rule.FREESTYLE, Rule.STANDARD, Rule.CARO)
        """The rules that the game may have been played under, the likeliest first."""
        self.may_overrun = False
        """Whether the format's programs save moves made after the end of a game."""
        self.name: Callable[[Point], str] = lambda point: point.pos
        """How a message spells a point."""
        self.lines: dict[Node, int] = {}
        self.notices: list[str] = []
        self.dropped: list[str] = []
        self.last = self.game.root
        self.length = 0

    def append(self, move: Point | None, line: int | None = None) -> None:
        """Add a move to a transcript that has no variations."""
        self.length += 1
        check_depth(self.length, line)
        self.last = self.last.add(move)
        if line is not None:
            self.lines[self.last] = line

    def replay(self, rule: Rule | None) -> Game:
        """The game, under the given rule or else the first of `rules` that allows every move."""
        rules = self.rules if rule is None else (rule,)
        fitting = next((each for each in rules if not any(self._endings(each))), None)
        if fitting is None:
            self._cut_overruns(rules[0])
        elif fitting is not rules[0]:
            self.notices.append(f"read as {fitting}, since play goes on after a {rules[0]} ending")
        self.game.start = self._start(fitting or rules[0])
        self._compare_result()
        return self.game

    def _start(self, rule: Rule) -> Position:
        black, white = by_colour(self.setup)
        return Position(self.size, rule, black=black, white=white, to_move=self.to_move)

    def _endings(self, rule: Rule) -> Iterator[tuple[Node, Outcome]]:
        """Play every line, and yield the nodes that end the game and yet have continuations."""
        stack = [(self.game.root, self._start(rule))]
        while stack:
            node, position = stack.pop()
            if node.parent is not None:
                try:
                    position = position.play(node.move)
                except IllegalMoveError:
                    raise self._illegal(node, "is already taken", "correct the move") from None
            if not position.outcome:
                stack += [(child, position) for child in reversed(node.children)]
            elif node.children:
                yield node, position.outcome

    def _cut_overruns(self, rule: Rule) -> None:
        if not self.may_overrun:
            ending, outcome = next(self._endings(rule))
            how = f"Black's {outcome.foul}, which ends" if outcome.foul else "the end of"
            remedy = f"remove it, or give --rule if the game is not {rule}"
            raise self._illegal(ending.children[0], f"follows {how} the game", remedy)
        for ending, _ in self._endings(rule):
            ending.children.clear()
        self.notices.append("moves after the end of the game are left out")

    def _illegal(self, node: Node, cause: str, remedy: str) -> ParlourError:
        move = "a pass" if node.move is None else self.name(node.move)
        where = "" if node in self.game.root.main_line() else " of a variation"
        cause = f"move {len(node.path())}{where}, {move}, {cause}"
        return IllegalMoveError(cause, remedy, line=self.lines.get(node))

    def _compare_result(self) -> None:
        recorded = self.game.result
        if recorded[:2] in ("B+", "W+", "0") and (outcome := self.game.position().outcome):
            actual = result_of(outcome)
            if actual != recorded[:2]:
                shown = "a draw" if outcome.winner is None else f"a win for {outcome.winner}"
                self.notices.append(
                    f"the recorded result is {recorded}, but the board shows {shown}"
                )


def result_of(outcome: Outcome | None) -> str:
    """An ending on the board, in the form of Game.result."""
    if outcome is None:
        return ""
    return "0" if outcome.winner is None else win_for(outcome.winner)


def win_for(colour: Colour) -> str:
    return "W+" if colour else "B+"


def check_depth(depth: int, line: int | None = None) -> None:
    if depth > MAX_DEPTH:
        cause = f"a line of play is longer or deeper than the limit of {MAX_DEPTH:,}"
        raise ParlourError(cause, "check that this is a gomoku game", line=line)


def check_moves(count: int) -> None:
    if count > MAX_MOVES:
        raise ParlourError(f"a game has more than the limit of {MAX_MOVES:,} moves", "split it")


def numbered_lines(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, each with its number."""
    stripped = enumerate(map(str.strip, text.split("\n")), first)
    return ((number, line) for number, line in stripped if line)


def sections(text: str, starts: Iterable[int]) -> Iterator[tuple[str, int]]:
    """Cut text at some offsets. Yields the pieces that are not blank, each with its first line."""
    begin, line = 0, 1
    for end in starts:
        if (piece := text[begin:end]).strip():
            yield piece, line
        begin, line = end, line + piece.count("\n")
    if text[begin:].strip():
        yield text[begin:], line


def quoted(text: str) -> str:
    """A piece of a file, short enough for a message."""
    return repr(text if len(text) <= 20 else text[:20] + "...")
