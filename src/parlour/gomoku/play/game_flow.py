"""The page that one viewer has of a game, and the actions that every game has."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from parlour.common.activity import Action, ActivityStack, Note, Page, sentence
from parlour.common.profile import Profile
from parlour.gomoku.coach.threats import threat, threat_points
from parlour.gomoku.play import narration
from parlour.gomoku.play.controller import Controller
from parlour.gomoku.play.players import COMPUTER
from parlour.gomoku.play.players.computer import Computer
from parlour.gomoku.play.turn_loop import TurnLoop
from parlour.gomoku.rules import Colour, Game, Point, Position
from parlour.gomoku.rules.diagram import Diagram
from parlour.gomoku.rules.state import Seat

Review = Callable[[ActivityStack, Profile, Game, Colour | None], object]
"""Opens the review of a game, for the player of one colour or for nobody."""

_MARKS = {"threats": "Threats", "forbidden": "Renju's forbidden points", "numbers": "Move numbers"}


class Status(StrEnum):
    SEATING = auto()  # The viewer is asked for a colour before the game.
    YOUR_TURN = auto()
    WAITING = auto()
    PAUSED = auto()
    OVER = auto()


class Side(NamedTuple):
    name: str
    colour: Colour | None
    """None while the opening leaves it open."""
    role: str
    """The colour in words, or else `The first player`."""
    seconds: float | None
    """On the clock, which runs if this side is acting and the game is not paused."""
    acting: bool
    yours: bool


class GameContent(NamedTuple):
    diagram: Diagram
    status: Status
    sides: Sequence[Side]
    """Black's first."""
    headline: str
    news: str
    question: str
    answers: Sequence[str]
    """The actions that answer `question`."""
    moves: Sequence[Point | None]
    undone: Sequence[Point]
    first: Colour
    log: Sequence[str]
    """A sentence for each step of the game."""
    warnings: Sequence[str]
    """The marks, in words."""
    introduction: Sequence[str]
    round: int
    """Counts the games of this activity."""
    playing: bool
    """The viewer has a seat."""
    hint: Point | None = None


class GameFlow(TurnLoop):
    def __init__(
        self,
        stack: ActivityStack,
        profile: Profile,
        controller: Controller,
        computer: Computer,
        review: Review | None = None,
    ) -> None:
        super().__init__(stack, controller, computer)
        self.profile, self.review = profile, review
        self.round = 0

    @property
    def you(self) -> Seat | None:
        """The viewer's seat, if they have exactly one."""
        return next(iter(self.seats)) if len(self.seats) == 1 else None

    @property
    def status(self) -> Status:
        state = self.controller.state
        if state.over or self.controller.paused:
            return Status.OVER if state.over else Status.PAUSED
        return Status.YOUR_TURN if state.actor in self.seats else Status.WAITING

    @cached_property
    def shown(self) -> dict[str, bool]:
        """Which marks are on."""
        return {m: self.profile.settings.get("gomoku", m, m == "forbidden") for m in _MARKS}

    def tell(self, text: str) -> None:
        self.stack.message = Note(text)

    def page(self) -> Page[GameContent]:
        setup = self.controller.setup
        about = f"{sentence(narration.RULES[setup.rule])} Black moves first."
        return Page(narration.board(setup), self.content(), [], self.actions(), about=about)

    def content(self) -> GameContent:
        controller, state, you = self.controller, self.controller.state, self.you
        acting = not state.over and state.actor in self.seats
        shown = self.shown["threats"], self.shown["forbidden"]
        marks, warnings = _dangers(state.position, *shown) if acting else ({}, [])
        numbered = enumerate(state.moves if self.shown["numbers"] else (), 1)
        last = next(filter(None, reversed(state.moves)), None)
        explain = self.shown["threats"] if controller.setup.people else self.stack.live
        log = narration.log(controller, you, explain=explain)
        choices = state.choices if acting else ()
        return GameContent(
            Diagram(state.position, last, marks, {move: n for n, move in numbered if move}),
            self.status,
            [self._side(colour) for colour in Colour],
            self._headline(),
            narration.news(controller, log),
            f"{state.position.to_move} moves next." if choices else "",
            choices,
            state.moves,
            [s.decision for s in reversed(controller.undone) if isinstance(s.decision, Point)],
            controller.states[0].position.to_move,
            log,
            warnings,
            narration.introduction(controller, you),
            self.round,
            bool(self.seats),
        )

    def actions(self) -> list[Action]:
        state, actions = self.controller.state, []
        over = "the game is over" * state.over
        if self.seats:
            actions += [
                Action("point", "Place a stone", self.point, asks="Point:", barred=over),
                Action("resign", "Give up this game", self._resign, "resign", barred=over),
            ]
        for act in state.choices if state.actor in self.seats else ():
            actions.append(Action(act, narration.CHOICES[act], partial(self.decide, act)))
        if self.review:
            early = "the review is for after the game" * (not state.over)
            help = "review this game"
            actions.append(Action("review", help, self._review, "review", barred=early))
        for mark, title in _MARKS.items():
            actions.append(Action(mark, f"{title}, on or off", partial(self._toggle, mark), mark))
        return actions

    def download(self, format: str = "sgf") -> bytes:
        from parlour.gomoku.formats import write

        return write(self.controller.game(), format).data

    def _resign(self) -> None:
        self.controller.resign(self.controller.state.actor if self.you is None else self.you)
        self.advance()

    def _review(self) -> None:
        assert self.review
        colour = None if self.you is None else self.controller.state.colour_of(self.you)
        self.review(self.stack, self.profile, self.controller.game(), colour)

    def _toggle(self, mark: str) -> None:
        self.shown[mark] = not self.shown[mark]
        self.profile.settings.update("gomoku", **{mark: self.shown[mark]})
        self.tell(f"{_MARKS[mark]} are {'shown' if self.shown[mark] else 'hidden'}.")

    def _side(self, colour: Colour) -> Side:
        state, setup = self.controller.state, self.controller.setup
        seat = state.seat_of(colour)
        ours = setup.players[seat] == COMPUTER
        return Side(
            f"Level {setup.level}" if ours else narration.player(setup, seat, self.you),
            colour if state.settled else None,
            narration.side(state, seat),
            self.controller.time_left(seat),
            seat == state.actor and not state.over,
            seat in self.seats,
        )

    def _headline(self) -> str:
        controller, state = self.controller, self.controller.state
        if state.over:
            return f"{narration.result(state)} {narration.verdict(state, self.you)}"
        if controller.paused:
            return "Paused."
        if controller.program_to_act:
            return f"{narration.side(state, state.actor)} is thinking..."
        return narration.turn(controller, self.you)


@lru_cache(maxsize=64)  # A page is made many times for each position.
def _dangers(position: Position, threats: bool, fouls: bool) -> tuple[dict[Point, str], list[str]]:
    """`!` where the opponent threatens to play, and `x` where the side to move would foul."""
    marks, warnings = dict.fromkeys(threat_points(position) if threats else (), "!"), []
    if threats and (found := threat(position, position.to_move.other)):
        warnings.append(f"Beware of {found}: {narration.names(found.points, position)}.")
    if fouls and (points := position.forbidden_points()):
        marks |= dict.fromkeys(points, "x")
        warnings.append(f"Forbidden for Black: {narration.names(points, position)}.")
    return marks, warnings
