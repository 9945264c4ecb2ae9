"""The playing screen: a view of the session, and the keys that act on it."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from parlour.common.activity import sentence
from parlour.common.errors import ParlourError
from parlour.gomoku.play import narration
from parlour.gomoku.play.computer import Turn
from parlour.gomoku.play.controller import COMPUTERS, Controller, Setup
from parlour.gomoku.play.saved import SavedGame
from parlour.gomoku.play.session import Opening, Session
from parlour.gomoku.play.state import Action
from parlour.gomoku.rules import Game, Point
from parlour.gomoku.rules.diagram import Diagram
from parlour.gomoku.rules.points import label, parse_label
from parlour.gomoku.ui.screen import keys
from parlour.gomoku.ui.screen.board import Board
from parlour.gomoku.ui.screen.panel import KeyBar, Panel
from parlour.gomoku.ui.screen.questions import Answer, Choice, Entry
from parlour.gomoku.ui.screen.thinker import Thinker

_DELAYS = (4.0, 2.0, 1.0, 0.5, 0.25, 0.0)  # Seconds between two computers' moves.
_USUAL_SPEED = 3
_TICK = 0.1
_PANEL_HEIGHT = 21
_HEARD_BEFORE_A_GAME = ("g", "o", "question_mark", "f1", "Q")


class PlayScreen(Screen[None]):
    DEFAULT_CSS = """
    PlayScreen > Horizontal { height: 1fr; align: center middle; }
    PlayScreen #side { width: 30; padding: 0 0 0 2; }
    PlayScreen Panel { height: 1fr; }
    PlayScreen RichLog {
        height: 40%; background: $surface; overflow-y: auto; scrollbar-size-vertical: 1;
    }
    PlayScreen KeyBar { height: 1; padding: 0 1; background: $panel; }
    """
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def __init__(self, session: Session, opening: Opening, debug_pane: bool = False) -> None:
        super().__init__()
        self.session = session
        self.board = Board(Diagram(session.controller.position), spare=(28, 1))
        self.board.cursor_moved = self._show_point
        self.panel = Panel(session.controller)
        self.bar = KeyBar()
        self.question: Choice | Entry | None = None
        self._side = Vertical(id="side")
        self._opening = opening
        self._debug_pane = debug_pane
        self._begun = opening is Opening.PLAY
        self._news = ""
        self._hint: Point | None = None
        self._speed = _USUAL_SPEED
        self._thinker = Thinker()

    @property
    def controller(self) -> Controller:
        return self.session.controller

    @property
    def _watching(self) -> bool:
        return self.controller.setup.computers == COMPUTERS

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self.board
            with self._side:
                yield self.panel
                if self._debug_pane:
                    from parlour.gomoku.ui.screen.debug_pane import DebugPane

                    yield (pane := DebugPane())
                    self.session.computer.log = pane.add
        yield self.bar

    def on_mount(self) -> None:
        self.set_focus(self.board)
        self._ticker = self.set_interval(_TICK, self._tick, pause=True)
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self._fit_panel())
        if self._opening is Opening.PLAY:
            self._changed()
        elif self._opening is Opening.COLOUR:
            self._start(self.controller.setup)
        else:
            self.call_later(
                self.action_new_game if self._opening is Opening.CHOICES else self.action_open_game
            )
        self._show()
        self._fit_panel()

    def on_unmount(self) -> None:
        self._thinker.close()

    # Showing the game.

    def _fit_panel(self) -> None:
        width, height = self.app.size
        board_width, board_height = self.board.extent
        widest = 64 if self._debug_pane else 34
        self._side.styles.width = min(widest, width - board_width - 2 * (width - board_width > 30))
        self._side.styles.height = min(height - 1, max(_PANEL_HEIGHT, board_height))

    def _show(self) -> None:
        controller, session, panel = self.controller, self.session, self.panel
        marks = {**session.marks(), **({self._hint: "?"} if self._hint else {})}
        diagram = Diagram(controller.position, controller.last, marks, session.numbers())
        placing = self._begun and not (self._watching or self._standing_question())
        self.board.show(diagram, cursor=placing)
        asked = self.question or self._standing_question()
        panel.controller, panel.seated = controller, self._begun
        panel.headline, panel.news = self._headline(), self._news
        panel.choice = asked if isinstance(asked, Choice) else None
        panel.refresh()
        self.bar.entry = asked if isinstance(asked, Entry) else None
        if not self._begun:
            self.bar.keys = keys.OPENING
        elif controller.state.over:
            self.bar.keys = keys.FINISHED
        else:
            self.bar.keys = keys.WATCHING if self._watching else keys.PLAYING
        self._show_point()

    def _headline(self) -> str:
        controller = self.controller
        if not self._begun:
            return sentence(narration.RULES[controller.setup.rule])
        if controller.state.over:
            return f"{narration.verdict(controller)} {narration.result(controller)}"
        if controller.paused:
            return "Paused. Press p to go on."
        if controller.computer_to_act:
            return f"{narration.side(controller.state, controller.state.actor)} is thinking..."
        return narration.turn(controller)

    def _show_point(self) -> None:
        size = self.board.diagram.position.size
        self.bar.point = label(self.board.cursor, size) if self.board.cursor_shown else ""
        self.bar.refresh()

    def _tell(self, news: str) -> None:
        self._news = news
        self._show()

    @contextlib.contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except ParlourError as error:
            self.app.bell()
            self._tell(sentence(error))

    # Keeping it going.

    def _changed(self, news: str = "") -> None:
        """After any change: drop the search in hand, show the game, and let the computer act."""
        controller = self.controller
        self.workers.cancel_node(self)
        self._hint = None
        explain = self.session.shown["threats"] or self._watching
        self._tell(news or narration.news(controller, explain=explain))
        running = not (controller.paused or controller.state.over)
        (self._ticker.resume if running and controller.setup.clock else self._ticker.pause)()
        if running and controller.computer_to_act:
            self.run_worker(self._computer_acts)  # type: ignore[arg-type]

    async def _computer_acts(self) -> None:
        controller = self.controller
        if self._watching and controller.steps:
            controller.start_turn(-_DELAYS[self._speed])  # The wait is on nobody's clock.
            await asyncio.sleep(_DELAYS[self._speed])
        decide = partial(self.session.computer.decide, Turn.of(controller))
        controller.act(*await self._thinker.search(decide))
        self._changed()

    async def _find_hint(self, turn: Turn) -> None:
        line = await self._thinker.search(partial(self.session.computer.hint, turn))
        if line is not None:
            self.board.cursor = self._hint = line.moves[0]
        self._tell(narration.hint(turn.state.position, line))

    def _tick(self) -> None:
        if self.controller.check_clock():
            self.question = self.question if isinstance(self.question, Entry) else None
            self._changed()
        self.panel.refresh()

    def _act(self, action: Action) -> None:
        with self._refusals():
            self.session.act(action)
            self._changed()

    # Questions.

    def answer(self, event: events.Key | events.Paste) -> bool:
        """Give a key to the question that is being asked, and say whether it took it."""
        asked = self.question or self._standing_question()
        if isinstance(event, events.Paste):
            if isinstance(asked, Entry):
                asked.add(event.text.strip())
                self.bar.refresh()
            return True
        key = event.key
        if asked is None or key in ("ctrl+c", "ctrl+d", "ctrl+l", "ctrl+z", "ctrl+t"):
            return False
        if key == "escape" and self._begun:
            self.question = None
        elif isinstance(asked, Entry):
            self._type(asked, event)
        elif answer := asked.answer_to(key):
            self.question = None
            answer.take()
        elif self.question is None or key in (("Q",) if self._begun else _HEARD_BEFORE_A_GAME):
            return False
        else:
            self._news = f"Press {' or '.join(answer.keys[0] for answer in asked.answers[:2])}."
        self._show()
        return True

    def _type(self, entry: Entry, event: events.Key) -> None:
        if event.key == "enter":
            self.question = None
            if entry.typed.strip():
                with self._refusals():
                    entry.take(entry.typed.strip())
        elif event.is_printable and event.character:
            entry.add(event.character)
        else:
            entry.erase(event.key)

    def _ask(self, question: Choice | Entry) -> None:
        self.question = question
        self._show()

    def _confirm(self, text: str, then: Callable[[], object]) -> None:
        refusal = Answer(("n", "N", "enter"), "no", lambda: None)
        self._ask(Choice(text, [Answer(("y", "Y"), "yes", then), refusal]))

    def _standing_question(self) -> Choice | None:
        """What the state of the game asks, without barring other keys."""
        controller, state = self.controller, self.controller.state
        if state.choices and not controller.computer_to_act:
            answers = [
                Answer((act[0], act[0].upper()), narration.CHOICES[act], partial(self._act, act))
                for act in state.choices
            ]
            return Choice("White moves next.", answers)
        if not state.over:
            return None
        answers = [Answer(("y", "Y", "enter"), "yes", partial(self._start, controller.setup))]
        if level := self.session.next_level:
            answers.append(Answer(("plus", "equals_sign"), f"yes, at level {level}", self._step_up))
        answers.append(Answer(("r",), "review this game", self.action_review))
        return Choice("Play again?", [*answers, Answer(("n", "N"), "no, quit", self.app.exit)])

    # Games beginning.

    def _start(self, setup: Setup) -> None:
        def begin(seat: int | None = None) -> None:
            self.session.start(setup if seat is None else setup.seating(seat))
            self._begin()

        if not self.session.needs_colour(setup):
            begin()
            return
        first, second = ("place three stones", "then choose") if setup.swap2 else ("Black", "White")
        answers = [
            Answer(("b", "B", "enter"), f"{first} (or Return)", partial(begin, 0)),
            Answer(("w", "W"), second, partial(begin, 1)),
        ]
        self._news = f"The computer plays at {narration.level(setup.level)}."
        self._ask(Choice("Black or white?", answers))

    def _step_up(self) -> None:
        self._start(self.session.step_up())

    def _begin(self) -> None:
        self._begun, self.question = True, None
        self._changed()

    def _no_game_chosen(self) -> None:
        if not self._begun:
            self._start(self.controller.setup)

    async def action_new_game(self) -> None:
        from parlour.gomoku.ui.screen.game_dialogs import NewGame

        def chosen(setup: Setup | None) -> None:
            if setup is None:
                self._no_game_chosen()
            else:
                self.session.choose(setup)
                self._begin()

        await self.app.push_screen(NewGame(self.session.last_choices()), chosen)

    async def action_open_game(self) -> None:
        from parlour.gomoku.ui.screen.game_dialogs import Games

        def chosen(index: int | None) -> None:
            if index is None:
                self._no_game_chosen()
            else:
                self._reopen(games[index])

        if games := self.session.games():
            await self.app.push_screen(Games("Your games", [g.summary for g in games]), chosen)
        else:
            self._no_game_chosen()
            self._tell("There are no other games yet.")

    def _reopen(self, saved: SavedGame) -> None:
        try:
            self.session.reopen(saved)
        except ParlourError as error:
            self._no_game_chosen()
            self._tell(sentence(error))
        else:
            self._begin()

    def action_review(self) -> None:
        def reviewed(game: Game | None) -> None:
            if game is not None:
                self.session.play_on(game)
                self._begin()

        with self._refusals():
            game = self.session.finished_game()
            from parlour.gomoku.study.review import ReviewScreen

            self.app.push_screen(ReviewScreen(game, self.controller.player), reviewed)

    # The other keys.

    def on_board_chosen(self, event: Board.Chosen) -> None:
        if self._begun and self.question is None and not self._watching:
            self._act(event.point)

    def action_place(self) -> None:
        if self._watching:
            self.action_pause()
        else:
            self._act(self.board.cursor)

    def action_type_point(self) -> None:
        def place(text: str) -> None:
            self.board.cursor = parse_label(text, self.controller.position.size)
            self._act(self.board.cursor)

        self._ask(Entry("Point:", place))

    def action_undo(self) -> None:
        with self._refusals():
            taken = self.controller.undo()
            self.controller.pause(self._watching)
            self._changed(narration.taken_back(self.controller, taken))

    def action_redo(self) -> None:
        with self._refusals():
            self.controller.redo()
            self._changed()

    def action_hint(self) -> None:
        with self._refusals():
            turn = self.session.hint_turn()
            self._changed("Looking for a hint...")
            self.run_worker(partial(self._find_hint, turn))  # type: ignore[arg-type]

    def action_mark(self, kind: str) -> None:
        self._tell(narration.marks(kind, self.session.toggle(kind)))

    def action_level(self, step: int) -> None:
        with self._refusals():
            self.session.set_level(self.controller.setup.level + step)
            self._changed(f"The computer plays at {narration.level(self.controller.setup.level)}.")

    def action_pause(self) -> None:
        if not self.controller.state.over:
            self.controller.pause(not self.controller.paused)
            self._changed()

    def action_speed(self, step: int) -> None:
        if self._watching:
            self._speed = min(max(self._speed + step, 0), len(_DELAYS) - 1)
            self._changed(f"{_DELAYS[self._speed]:g} s between moves.")

    def action_resign(self) -> None:
        def resign() -> None:
            with self._refusals():
                self.controller.resign()
                self._changed()

        if not (self._watching or self.controller.state.over):
            self._confirm("Resign?", resign)

    def action_save(self) -> None:
        def write(name: str) -> None:
            with self._refusals():
                self._tell(" ".join(self.session.save(name)))

        def named(name: str) -> None:
            if self.session.would_overwrite(name):
                self._confirm(f"Overwrite {name}?", partial(write, name))
            else:
                write(name)

        self._ask(Entry("Save file name?", named))

    def action_tell(self, news: str) -> None:
        self._tell(news)

    def action_help(self) -> None:
        from parlour.common.tui.dialogs import Help

        about = sentence(narration.RULES[self.controller.setup.rule])
        self.app.push_screen(Help("Gomoku", f"{about} Black moves first.", keys.HELP))
