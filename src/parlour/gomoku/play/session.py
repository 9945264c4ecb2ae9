"""A person's sitting: one game after another, with their choices, marks, files and results."""

import contextlib
import os
from collections.abc import Sequence
from enum import Enum, auto

from parlour.common.activity import sentence
from parlour.common.errors import ParlourError
from parlour.common.settings import Settings
from parlour.common.store import Store
from parlour.gomoku.coach.levels import FRIENDLY_LEVEL, MAX_LEVEL, MIN_LEVEL
from parlour.gomoku.coach.threats import threat_points
from parlour.gomoku.play import autosave, results
from parlour.gomoku.play.choices import FIELDS
from parlour.gomoku.play.computer import Computer, Turn
from parlour.gomoku.play.controller import COMPUTERS, Controller, Setup
from parlour.gomoku.play.keeper import Keeper
from parlour.gomoku.play.saved import SavedGame
from parlour.gomoku.play.state import Action, Phase, Seat
from parlour.gomoku.rules import Game, IllegalMoveError, Point

SECTION = "gomoku"
_NEW = "gomoku_new_game"
MARKS = {"threats": False, "forbidden": True, "numbers": False}
"""Each kind of mark, and whether it is shown until the player says otherwise."""


class Opening(Enum):
    """What a sitting begins with."""

    COLOUR = auto()
    CHOICES = auto()
    GAMES = auto()
    PLAY = auto()


def remembered_level(settings: Settings) -> int:
    return min(max(settings.get(SECTION, "level", FRIENDLY_LEVEL), MIN_LEVEL), MAX_LEVEL)


class Session:
    """What the full screen and line mode share. `controller` is the game in hand."""

    def __init__(self, setup: Setup, computer: Computer, settings: Settings, store: Store) -> None:
        self.computer = computer
        self.settings = settings
        self.store = store
        self.shown = {name: settings.get(SECTION, name, usual) for name, usual in MARKS.items()}
        self.file = ""
        """Where this game was last saved, which may be written again without asking."""
        self.asks_colour = True
        self._keeper: Keeper | None = None
        self.start(setup)

    def start(self, setup: Setup) -> None:
        self._adopt(Controller(setup))

    def start_from(self, game: Game, seat: Seat | None = None) -> None:
        """Play on from a game's last position. The person has this seat, or the side to move."""
        controller = Controller.from_game(self.controller.setup, game)
        if seat is not None:
            controller.setup = controller.setup.seating(seat)
        self._adopt(controller)

    def play_on(self, game: Game) -> None:
        """Begin from a position of the review. Whoever was watching now plays."""
        setup = self.controller.setup
        if setup.computers == COMPUTERS:
            setup = setup._replace(computers=(False, True))
        self._adopt(Controller.from_game(setup, game))

    def games(self) -> list[SavedGame]:
        """The other unfinished games, then the finished ones."""
        own = self._keeper.name if self._keeper else None
        others = [game for game in autosave.unfinished() if game.name != own and not game.over]
        return others + results.past_games(self.store)

    def reopen(self, saved: SavedGame) -> None:
        """Take up one of `games`."""
        if saved.over:
            self._adopt(saved.controller())
        elif not self._take_up(saved.name):
            raise ParlourError("that game is damaged, or open in another window")

    def resume(self) -> None:
        """Take up the newest unfinished game that is not open elsewhere."""
        if not any(self._take_up(saved.name) for saved in autosave.unfinished()):
            raise ParlourError("no unfinished game is waiting", "gomoku starts a new one")

    def close(self) -> None:
        if self._keeper:
            self._keeper.close()
            self._keeper = None

    def act(self, action: Action) -> None:
        """Do what a person asks. Raises IllegalMoveError."""
        if self.controller.computer_to_act:
            raise IllegalMoveError("it is the computer's turn")
        turn = Turn.of(self.controller)
        self.controller.act(action)
        self.controller.pause(False)
        self.computer.note(turn, [self.controller.steps[-1].action], "played by hand")

    def hint_turn(self) -> Turn:
        """The turn to search for a hint, which counts as help."""
        controller = self.controller
        if controller.state.over:
            raise ParlourError("the game is over")
        if controller.computer_to_act or controller.state.phase is not Phase.PLAY:
            raise ParlourError("hints are for your own moves, once the colours are settled")
        controller.note_hint()
        return Turn.of(controller)

    def set_level(self, level: int) -> None:
        if not MIN_LEVEL <= level <= MAX_LEVEL:
            raise ParlourError(f"levels are {MIN_LEVEL} to {MAX_LEVEL}")
        if not any(self.controller.setup.computers):
            raise ParlourError("the computer is not playing")
        if self.controller.state.over:
            raise ParlourError("the game is over", "choose a level for a new one")
        self.controller.set_level(level)
        if self.controller.setup.person is not None:
            self.settings.update(SECTION, level=level)

    @property
    def next_level(self) -> int | None:
        """The level to offer, when a person has just beaten the one below it."""
        setup, winner = self.controller.setup, self.controller.state.winner
        won = winner is not None and winner == setup.person
        return setup.level + 1 if won and setup.level < MAX_LEVEL else None

    def step_up(self) -> Setup:
        """Accept `next_level`, and return the setup for the next game."""
        level = self.next_level or self.controller.setup.level
        self.settings.update(SECTION, level=level)
        return self.controller.setup._replace(level=level)

    def last_choices(self) -> Setup:
        """What was last chosen for a new game; where nothing was, what the game in hand has."""
        setup = self.controller.setup
        if setup.person is None:
            setup = setup._replace(level=remembered_level(self.settings))
        for field in FIELDS:
            if field.name != "level":
                with contextlib.suppress(ParlourError):
                    setup = field.typed(setup, self.settings.get(_NEW, field.title.lower(), ""))
        return setup

    def choose(self, setup: Setup) -> None:
        """Start a game, and remember its setup for the next time that a person is asked."""
        chosen = {f.title.lower(): f.spell(f.get(setup)) for f in FIELDS if f.name != "level"}
        self.settings.update(_NEW, **chosen)
        if setup.person is not None:
            self.settings.update(SECTION, level=setup.level)
        self.start(setup)

    def needs_colour(self, setup: Setup) -> bool:
        """Whether a game with this setup begins by asking the person's colour."""
        return self.asks_colour and setup.person is not None

    def finished_game(self) -> Game:
        """The game to review."""
        if not self.controller.state.over:
            raise ParlourError("the review is for after the game")
        return self.controller.game()

    def toggle(self, mark: str) -> bool:
        """Show or hide one of MARKS, and say whether it is now shown."""
        self.shown[mark] = not self.shown[mark]
        self.settings.update(SECTION, **{mark: self.shown[mark]})
        return self.shown[mark]

    def marks(self) -> dict[Point, str]:
        """`!` where the opponent threatens to play, and `x` where the side to move would foul."""
        state = self.controller.state
        if state.over or self.controller.computer_to_act:
            return {}
        threats = threat_points(state.position) if self.shown["threats"] else []
        fouls = state.position.forbidden_points() if self.shown["forbidden"] else []
        return {**dict.fromkeys(threats, "!"), **dict.fromkeys(fouls, "x")}

    def numbers(self) -> dict[Point, int]:
        moves = self.controller.moves if self.shown["numbers"] else []
        return {move: number for number, move in enumerate(moves, 1) if move}

    def would_overwrite(self, name: str) -> bool:
        """Whether saving under this name would replace some other file."""
        path = _path(name)
        own = self.file and os.path.realpath(path) == os.path.realpath(self.file)
        return os.path.isfile(path) and not own

    def save(self, name: str) -> Sequence[str]:
        """Write the game to a file, and return what to tell the player. Raises ParlourError."""
        from parlour.gomoku import formats

        game, path = self.controller.game(), _path(name)
        if formats.writing.named_format(path) != "sgf":
            game.black = game.white = ""  # Nobody need hear that names of our making are dropped.
        notices = formats.save(game, path).notices
        self.file = path
        return [f"Saved in {name}.", *map(sentence, notices)]

    def _take_up(self, name: str) -> bool:
        file = autosave.Autosave(name)
        if not file.claim():
            return False
        try:
            if saved := file.read():  # Again, now that nobody else can change it.
                self._adopt(saved.controller(), file)
                return True
        except ParlourError:
            file.set_aside()
        file.release()
        return False

    def _adopt(self, controller: Controller, file: autosave.Autosave | None = None) -> None:
        self.close()
        self.controller, self.file = controller, ""
        if controller.setup.computers != COMPUTERS:
            self._keeper = Keeper(controller, self.store, file)


def _path(name: str) -> str:
    if "\0" in name:
        raise ParlourError("a file's name cannot hold a null character")
    return os.path.expanduser(name)
