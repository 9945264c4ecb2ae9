"""The analysis board: a tree of moves to walk and add to, with the engine's best lines."""

from collections.abc import Callable

from parlour.common.errors import ParlourError
from parlour.gomoku.coach.assessment import Analyst, Assessment
from parlour.gomoku.coach.commentary import name, percent, shown_line, spell
from parlour.gomoku.coach.threats import describe
from parlour.gomoku.engine import Analysis, Limits
from parlour.gomoku.rules import Game, Node, Point
from parlour.gomoku.rules.diagram import Diagram
from parlour.gomoku.study.desk import (
    Activity,
    Command,
    Desk,
    Note,
    Page,
    Tone,
    play_command,
    save_command,
)

_LETTERS = "abc"
_LIVE_NODES = 15_000_000  # Then the engine rests, for a board may be left open all day.
_WAITED_NODES = 150_000
_LINE_PLIES = 5
_ABOUT = """\
Place stones for both sides; a new move starts a variation. The marks
a, b and c are the engine's best moves, and digits are the moves that
the game or library has here. Chances are for the side to move."""


class Exploring(Activity):
    _best: list[Assessment]
    _depth: int
    _searched: bool

    def __init__(self, desk: Desk, game: Game, node: Node | None = None) -> None:
        super().__init__(desk)
        self.game = game
        self._engine_on = True
        self._numbered = self._line_shown = self._unsaved = False
        self._taken: dict[Node, Node] = {}  # So that forward retraces the way back.
        self._visit(node or game.root)

    def think(self, analyst: Analyst) -> None:
        if self._searched or not self._engine_on or self.position.outcome:
            return

        def progress(analysis: Analysis) -> None:
            # A search begun again starts shallow, and must not replace what it found before.
            if analysis.lines and analysis.depth >= self._depth:
                self._best, self._depth = [*map(Assessment.of, analysis.lines)], analysis.depth
                self.desk.refresh()

        limits = Limits(nodes=_LIVE_NODES if self.desk.live else _WAITED_NODES, lines=len(_LETTERS))
        progress(analyst.engine.analyse(self.position, limits, analyst.stop, progress))
        self._searched = not (analyst.stop and analyst.stop.is_set())

    def choose(self, point: Point) -> None:
        self.position.play(point)  # Raises before the tree is touched.
        self._unsaved |= all(child.move != point for child in self.node.children)
        self._visit(self.node.add(point))

    def page(self) -> Page:
        return Page("Analysis", self._diagram(), self._notes(), self._commands(), about=_ABOUT)

    def _visit(self, node: Node) -> None:
        self.position = self.game.position(node)
        self.node = node
        self._best = []
        self._depth, self._searched = 0, False
        if node.parent:
            self._taken[node.parent] = node

    def _diagram(self) -> Diagram:
        marks = {best.line[0]: letter for letter, best in zip(_LETTERS, self._best, strict=False)}
        if len(self.node.children) > 1:
            for number, child in enumerate(self.node.children, 1):
                if child.move:
                    marks[child.move] = str(number) if number < 10 else "+"
        marks |= dict.fromkeys(self.position.forbidden_points(), "x")
        path = self.node.path() if self._numbered else []
        numbers = {move: number for number, move in enumerate(path, 1) if move}
        if self._line_shown and self._best:
            return Diagram(self.position, self.node.move, variation=shown_line(self._best[0]))
        return Diagram(self.position, self.node.move, marks, numbers)

    def _notes(self) -> list[Note]:
        node, position, size = self.node, self.position, self.game.size
        notes = []
        if node.parent:
            title = f"{len(node.path())}. {position.to_move.other} {name(node.move, size)}"
            deed = node.move and describe(self.game.position(node.parent), node.move)
            notes.append(Note(f"{title} {deed or ''}".strip(), Tone.STRONG))
        if outcome := position.outcome:
            notes.append(Note("A draw." if outcome.winner is None else f"{outcome.winner} wins."))
        elif self._engine_on:
            lines = [self._line(*pair) for pair in zip(_LETTERS, self._best, strict=False)]
            depth = f", depth {self._depth}" if lines else ""
            lines += [""] * (len(_LETTERS) - len(lines)) * self.desk.live  # Keeps the panel still.
            notes.append(Note("\n".join([f"{position.to_move} to move{depth}", *lines])))
        else:
            notes.append(Note(f"{position.to_move} to move. The engine is off."))
        if len(node.children) > 1:
            moves = (f"{n}:{name(child.move, size)}" for n, child in enumerate(node.children, 1))
            notes.append(Note(f"Variations: {' '.join(moves)}", Tone.QUIET))
        elif node.children:
            notes.append(Note(f"Next: {name(node.children[0].move, size)}", Tone.QUIET))
        return [*notes, Note(node.comment)] if node.comment else notes

    def _line(self, letter: str, best: Assessment) -> str:
        worth = percent(best.chance)
        if best.plies is not None:
            worth = f"{'win' if best.won else 'loss'} {best.moves}"
        return f"{letter} {worth:<7} {spell(best.line[:_LINE_PLIES], self.game.size)}"

    def _commands(self) -> list[Command]:
        def toggle(flag: str) -> Callable[[], None]:
            return lambda: setattr(self, flag, not getattr(self, flag))

        return [
            Command(",", "previous", "Previous move", self._previous, "undo"),
            Command(".", "next", "Next move", self._next, "next"),
            Command("<", "start", "Start of the game", lambda: self._visit(self.game.root)),
            Command(">", "end", "End of this line", self._end),
            Command("]", "other", "Next variation of this move", lambda: self._sibling(1)),
            Command("[", "lastother", "Previous variation of this move", lambda: self._sibling(-1)),
            Command("g", "best", "Play the engine's best move", self._play_best, "best move"),
            Command("v", "line", "Show or hide the best line", toggle("_line_shown"), "line"),
            Command("e", "engine", "Turn the engine off or on", self._switch_engine),
            Command("m", "numbers", "Show or hide move numbers", toggle("_numbered")),
            Command(
                "c",
                "comment",
                "Add to this move's comment",
                self._comment,
                asks="Add to the comment:",
            ),
            Command("M", "main", "Make this the main line", self._promote),
            Command("D", "delete", "Delete this move and all that follows it", self._delete),
            Command("r", "review", "Review the moves that lead here", self._review),
            play_command(self._play),
            save_command("analysis", self._save),
            self.back()._replace(run=self._leave),
        ]

    def _previous(self) -> None:
        if self.node.parent is None:
            raise ParlourError("this is the start")
        self._taken[self.node.parent] = self.node
        self._visit(self.node.parent)

    def _next(self) -> None:
        if not self.node.children:
            raise ParlourError("this line ends here")
        self._visit(self._taken.get(self.node, self.node.children[0]))

    def _end(self) -> None:
        node = self.node
        while node.children:
            node = self._taken.get(node, node.children[0])
        self._visit(node)

    def _sibling(self, step: int) -> None:
        siblings = self.node.parent.children if self.node.parent else []
        if len(siblings) < 2:
            raise ParlourError("this move has no variations")
        self._visit(siblings[(siblings.index(self.node) + step) % len(siblings)])

    def _play_best(self) -> None:
        best = self._best[0] if self._best else self.desk.analyst.look(self.position, _WAITED_NODES)
        if not best.line:
            raise ParlourError("there is no move to play")
        self.choose(best.line[0])

    def _switch_engine(self) -> None:
        self._engine_on = not self._engine_on
        self._visit(self.node)

    def _comment(self, text: str) -> None:
        self.node.comment = f"{self.node.comment}\n{text}".strip()
        self._unsaved |= bool(text)

    def _promote(self) -> None:
        node = self.node
        while parent := node.parent:
            parent.children.remove(node)
            parent.children.insert(0, node)
            node = parent
        self._unsaved = True
        self.desk.message = Note("This is now the main line.", Tone.GOOD)

    def _delete(self) -> None:
        node = self.node
        self._previous()
        self.node.children.remove(node)
        del self._taken[self.node]
        self._unsaved = True

    def _so_far(self) -> Game:
        return Game(self.game.start, self.node.path())

    def _review(self) -> None:
        from parlour.gomoku.study.reviewing import Reviewing

        self.desk.open(Reviewing(self.desk, self._so_far()))

    def _play(self) -> None:
        if not self.position.outcome:
            self._warn_once()
        self.desk.play_on(self._so_far())

    def _save(self, file: str) -> None:
        self.desk.save(self.game, file)
        self._unsaved = False

    def _leave(self) -> None:
        self._warn_once()
        self.desk.close()

    def _warn_once(self) -> None:
        if self._unsaved:
            self._unsaved = False
            raise ParlourError("your changes are not saved", "save them, or ask again to drop them")
