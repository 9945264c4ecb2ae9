"""The analysis board: a tree of moves to walk and add to, with the engine's best lines."""

from collections.abc import Callable
from functools import partial

from parlour.common.activity import Action, ActivityStack, Job, Note, Page, Tone
from parlour.common.errors import ParlourError
from parlour.common.profile import Profile
from parlour.gomoku.coach.assessment import Analyst, Assessment
from parlour.gomoku.coach.commentary import name, percent, shown_line
from parlour.gomoku.coach.threats import describe
from parlour.gomoku.engine import Analysis, Limits
from parlour.gomoku.play.saving import Saver
from parlour.gomoku.rules import Game, Node, Point
from parlour.gomoku.rules.diagram import Diagram
from parlour.gomoku.study.activity import OpenReview, StudyActivity, play_action, save_action
from parlour.gomoku.study.content import AnalysisContent, EngineLine
from parlour.gomoku.study.tree import TreeOutline

_LETTERS = "abc"
_LIVE_NODES = 15_000_000  # Then the engine rests, for a board may be left open all day.
_WAITED_NODES = 150_000
_LINE_PLIES = 5
_ABOUT = """\
Place stones for both sides; a new move starts a variation. The marks
a, b and c are the engine's best moves, and digits are the moves that
the game or library has here. Chances are for the side to move."""


class Exploring(StudyActivity):
    _best: list[Assessment]
    _depth: int

    def __init__(
        self,
        stack: ActivityStack,
        profile: Profile,
        open_review: OpenReview,
        game: Game,
        node: Node | None = None,
    ) -> None:
        super().__init__(stack, profile, open_review)
        self.game = game
        self._engine_on = True
        self._numbered = self._line_shown = self._unsaved = False
        self._taken: dict[Node, Node] = {}  # So that forward retraces the way back.
        self._outline = TreeOutline(game)
        self._saver = Saver(stack, "sgf")
        self._visit(node or game.root)

    def download(self) -> bytes:
        from parlour.gomoku.formats import write

        return write(self.game, "sgf").data

    def choose(self, point: Point) -> None:
        self.position.play(point)  # Raises before the tree is touched.
        self._unsaved |= all(child.move != point for child in self.node.children)
        self._visit(self.node.add(point))

    def whole_page(self) -> Page[AnalysisContent]:
        lines = [self._line(*pair) for pair in zip(_LETTERS, self._best, strict=False)]
        current = self._outline.id_of(self.node)
        content = AnalysisContent(
            self._diagram(),
            lines,
            self._depth,
            self._engine_on,
            self._tree,
            current,
            self.node.comment,
        )
        return Page("Analysis", content, self._notes(lines), self._actions(), about=_ABOUT)

    def _visit(self, node: Node) -> None:
        self.position = position = self.game.position(node)
        self.node = node
        self._tree = self._outline.around(node)
        self._best, self._depth = [], 0
        if node.parent:
            self._taken[node.parent] = node
        limits = Limits(
            nodes=_LIVE_NODES if self.stack.live else _WAITED_NODES, lines=len(_LETTERS)
        )
        search = Job(
            lambda stop, report: self.engines.own.analyse(position, limits, stop, report),
            self._hear,
            self._hear,
        )
        self.job = search if self._engine_on and not position.outcome else None

    def _hear(self, analysis: Analysis) -> None:
        # A search begun again starts shallow, and must not replace what it found before.
        if analysis.lines and analysis.depth >= self._depth:
            self._best, self._depth = [*map(Assessment.of, analysis.lines)], analysis.depth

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

    def _notes(self, best: list[EngineLine]) -> list[Note]:
        node, position, size = self.node, self.position, self.game.size
        notes = []
        if node.parent:
            title = f"{len(node.path())}. {position.to_move.other} {name(node.move, size)}"
            deed = node.move and describe(self.game.position(node.parent), node.move)
            notes.append(Note(f"{title} {deed or ''}".strip(), Tone.STRONG))
        if outcome := position.outcome:
            notes.append(Note("A draw." if outcome.winner is None else f"{outcome.winner} wins."))
        elif self._engine_on:
            lines = [f"{it.letter} {it.worth:<7} {' '.join(it.moves[:_LINE_PLIES])}" for it in best]
            depth = f", depth {self._depth}" if lines else ""
            lines += [""] * (len(_LETTERS) - len(lines)) * self.stack.live  # Keeps the panel still.
            notes.append(Note("\n".join([f"{position.to_move} to move{depth}", *lines])))
        else:
            notes.append(Note(f"{position.to_move} to move. The engine is off."))
        if len(node.children) > 1:
            moves = (f"{n}:{name(child.move, size)}" for n, child in enumerate(node.children, 1))
            notes.append(Note(f"Variations: {' '.join(moves)}", Tone.QUIET))
        elif node.children:
            notes.append(Note(f"Next: {name(node.children[0].move, size)}", Tone.QUIET))
        return [*notes, Note(node.comment)] if node.comment else notes

    def _line(self, letter: str, best: Assessment) -> EngineLine:
        worth = percent(best.chance)
        if best.plies is not None:
            worth = f"{'win' if best.won else 'loss'} {best.moves}"
        return EngineLine(
            letter, best.chance, worth, [name(move, self.game.size) for move in best.line]
        )

    def _actions(self) -> list[Action]:
        def toggle(flag: str) -> Callable[[], None]:
            return lambda: setattr(self, flag, not getattr(self, flag))

        return [
            Action("previous", "Previous move", self._previous, "undo"),
            Action("next", "Next move", self._next, "next"),
            Action("start", "Start of the game", lambda: self._visit(self.game.root)),
            Action("end", "End of this line", self._end),
            Action("other", "Next variation of this move", lambda: self._sibling(1)),
            Action("lastother", "Previous variation of this move", lambda: self._sibling(-1)),
            Action("best", "Play the engine's best move", self._play_best, "best move"),
            Action("line", "Show or hide the best line", toggle("_line_shown"), "line"),
            Action("engine", "Turn the engine off or on", self._switch_engine),
            Action("numbers", "Show or hide move numbers", toggle("_numbered")),
            Action(
                "comment", "Add to this move's comment", self._comment, asks="Add to the comment:"
            ),
            Action("main", "Make this the main line", self._promote),
            Action("delete", "Delete this move and all that follows it", self._delete),
            Action("review", "Review the moves that lead here", self._review),
            Action("node", "Go to any move", self._go, asks="Which move of the tree?"),
            play_action(self._play),
            save_action("analysis", self._save),
            self.back()._replace(run=self._leave),
        ]

    def _go(self, id: str) -> None:
        self._visit(self._outline.node(id))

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
        def play(best: Assessment) -> None:
            if not best.line:
                raise ParlourError("there is no move to play")
            self.choose(best.line[0])

        if self._best:
            play(self._best[0])
        else:
            self.think(partial(Analyst.look, position=self.position, nodes=_WAITED_NODES), play)

    def _switch_engine(self) -> None:
        self._engine_on = not self._engine_on
        self._visit(self.node)

    def _comment(self, text: str) -> None:
        self.node.comment = f"{self.node.comment}\n{text}".strip()
        self._unsaved |= bool(text)
        self._tree = self._outline.around(self.node)

    def _promote(self) -> None:
        node = self.node
        while parent := node.parent:
            parent.children.remove(node)
            parent.children.insert(0, node)
            node = parent
        self._unsaved, self._tree = True, self._outline.around(self.node)
        self.stack.message = Note("This is now the main line.", Tone.GOOD)

    def _delete(self) -> None:
        node = self.node
        self._previous()
        self.node.children.remove(node)
        del self._taken[self.node]
        self._unsaved, self._tree = True, self._outline.around(self.node)

    def _so_far(self) -> Game:
        return Game(self.game.start, self.node.path())

    def _review(self) -> None:
        self.open_review(self.stack, self.profile, self._so_far(), None)

    def _play(self) -> None:
        if not self.position.outcome:
            self._warn_once()
        self.play_on(self._so_far())

    def _save(self, file: str) -> None:
        self._saver.save(self.game, file)
        self._unsaved &= bool(self.stack.page().question)

    def _leave(self) -> None:
        self._warn_once()
        self.stack.close()

    def _warn_once(self) -> None:
        if self._unsaved:
            self._unsaved = False
            raise ParlourError("your changes are not saved", "save them, or ask again to drop them")
