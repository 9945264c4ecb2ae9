"""A brain's side of the Gomocup protocol: lines go in, replies come out, and there is no I/O."""

import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from parlour import __version__
from parlour.common.errors import ParlourError
from parlour.gomoku.coach import balance, swap2
from parlour.gomoku.engine import Engine, Limits, Stop
from parlour.gomoku.gomocup.board import Board
from parlour.gomoku.gomocup.info import MAX_HASH_MIB, MAX_THREADS, Build, Info
from parlour.gomoku.gomocup.messages import Reporter
from parlour.gomoku.gomocup.protocol import STOPS, numbers, spell, words
from parlour.gomoku.rules import MAX_SIZE, Colour, Point, Position

if TYPE_CHECKING:
    from parlour.gomoku.gomocup.opening_steps import OpeningSteps

_MAX_ROWS = 2 * MAX_SIZE**2

# Yixin-Board's commands for what we lack, by what follows each: a list, a file's name, or nothing.
_NO_DATABASE = "Parlour keeps no database for a GUI"
_DATABASE_EDITS = (
    "YXEDITLABELDATABASE YXEDITTEXTDATABASE YXEDITTVDDATABASE YXDELETEDATABASEONE"
    " YXDELETEDATABASEALL YXSETBESTMOVEDATABASE YXCLEARBESTMOVEDATABASE"
)
_FILE_COMMANDS = (
    "YXSETDATABASE YXDBTOPOS YXDBTOTXT YXDBTOTXTALL YXTXTTODB YXLIBTODB YXDBTOLIB YXDBMERGE"
    " YXDBSPLIT YXHASHDUMP YXHASHLOAD"
)
_OTHERS = "YXDBCHECK YXDBFIX YXFORBID YXPRINTFEATURE"
# A GUI sends these after each move, when pondering should go on.
_QUERIES = ("YXQUERYDATABASEALL", "YXQUERYDATABASEALLT", "YXSHOWFORBID", "YXBLOCKRESET")


class Session:
    """A command that fails gets ERROR and leaves the board as it was."""

    def __init__(self, say: Callable[[str], None], stop: Stop, seed: int | None = None) -> None:
        self.ended = False
        self._say = say
        self._stop = stop
        self._seed = seed
        self._rng = random.Random(seed)
        self._info = Info()
        self._board = board = Board(self._info)
        self._built: tuple[Build, Engine] | None = None
        self._list: tuple[str, str, list[str]] | None = None
        self._file_name_follows = False
        self._asked_at = 0.0
        self._may_ponder = False
        self._commands: dict[str, Callable[[str], None]] = {
            "ABOUT": lambda _: say(f'name="Parlour", version="{__version__}"'),
            "START": self._start,
            "RECTSTART": self._rectstart,
            "RESTART": lambda _: self._new_game(board.started_size()),
            "BEGIN": self._begin,
            "TURN": lambda text: self._move(board.after_turn(text)),
            "PLAY": lambda text: self._answer(board.position(), [board.empty_point(text)]),
            "TAKEBACK": self._takeback,
            "END": self._end,
            "YXSHOWINFO": self._show_info,
            "YXSHOWFORBID": self._show_forbidden,
            "YXSHOWHASHUSAGE": self._show_table,
            "YXHASHCLEAR": lambda _: self._forget(),
            "YXBLOCKRESET": lambda _: board.blocked.clear(),
            "YXBLOCKPATHRESET": lambda _: board.blocked_paths.clear(),
            "YXNBEST": self._best_lines,
            "YXSEARCHDEFEND": self._defend,
            "YXBALANCEONE": partial(self._balance, 1),
            "YXBALANCETWO": partial(self._balance, 2),
            **{f"YXSWAP2STEP{step}": partial(self._swap2_step, step) for step in (1, 2, 3)},
            "YXSOOSORVSTEP1": partial(self._soosorv_step, 1, []),
            "YXDRAW": lambda _: say("MESSAGE Parlour declines the draw"),
            "YXRESIGN": lambda _: say("MESSAGE Thank you for the game"),
            "YXSAVEDATABASE": lambda _: None,
            **{name: partial(_unsupported, name) for name in f"{_FILE_COMMANDS} {_OTHERS}".split()},
        }
        self._lists: dict[str, Callable[[list[str], str], None]] = {
            "BOARD": lambda rows, _: self._move(board.with_brain_to_move(rows)),
            "SWAP2BOARD": lambda rows, _: self._swap2(rows),
            "YXBOARD": lambda rows, _: board.keep(board.with_either_to_move(rows)),
            "YXBLOCK": lambda rows, _: board.blocked.update(board.points(rows)),
            "YXBLOCKUNDO": lambda rows, _: board.blocked.difference_update(board.points(rows)),
            "YXBLOCKPATH": lambda rows, _: board.blocked_paths.update(board.paths(rows)),
            "YXBLOCKPATHUNDO": lambda rows, _: board.blocked_paths.difference_update(
                board.paths(rows)
            ),
            **{f"YXSOOSORVSTEP{step}": partial(self._soosorv_step, step) for step in range(2, 7)},
            "YXQUERYDATABASEALL": self._no_entries,
            "YXQUERYDATABASEALLT": self._no_entries,
            "YXQUERYDATABASEONE": lambda *_: say(f"MESSAGE {_NO_DATABASE}"),
            "YXQUERYDATABASETEXT": lambda *_: say(f"MESSAGE {_NO_DATABASE}"),
            **{name: partial(_unsupported, name) for name in _DATABASE_EDITS.split()},
        }

    def hear(self, line: str) -> None:
        """Carry out one line from the manager."""
        command, argument = words(line)
        if not command or command in STOPS:  # Whoever reads the input has stopped the search.
            return
        if command == "INFO":
            key, value = words(argument)
            self._info.set(key.lower(), value)
            if key == "SEED":
                self._rng.seed(self._info["seed"])
            return
        self._asked_at = time.perf_counter()
        try:
            self._obey(command, argument, line)
        except ParlourError as error:
            self._say(f"ERROR {error}")

    def ponder(self, interrupted: Stop) -> None:
        """If the manager allows it, fill the table during the opponent's turn."""
        if self._may_ponder and self._info["pondering"] and self._built and not self._list:
            try:
                self._built[1].analyse(self._board.position(), Limits(), interrupted)
            except ParlourError:
                self._may_ponder = False  # The next move request reports the bad setting.

    def _obey(self, command: str, argument: str, line: str) -> None:
        known = command in self._commands or command in self._lists
        is_file_name = self._file_name_follows and not known
        self._file_name_follows = command in _FILE_COMMANDS.split()
        if is_file_name:
            return
        if self._list:
            name, first_argument, rows = self._list
            if command != "DONE" and (not known or name == "YXEDITTEXTDATABASE"):
                if len(rows) <= _MAX_ROWS:
                    rows.append(line)
                return
            self._list = None
            if command == "DONE":
                if len(rows) > _MAX_ROWS:
                    raise ParlourError(f"{name} has more lines than any board has points")
                self._lists[name](rows, first_argument)
                return
            if command != "END":
                self._say(f"ERROR {name} was not ended by DONE")
        if not known:
            self._say(f"UNKNOWN {command[:40]} is not a command")
            return
        self._info.yixin |= command.startswith("YX")
        self._may_ponder &= command in _QUERIES
        if command in self._lists:
            self._list = command, argument, []
        else:
            self._commands[command](argument)

    # The board

    def _start(self, text: str) -> None:
        if len(sides := numbers(",".join(text.replace(",", " ").split()))) not in (1, 2):
            raise ParlourError("START takes the board's size", "such as START 15")
        self._rectstart(f"{sides[0]},{sides[-1]}")

    def _rectstart(self, text: str) -> None:
        if len(sides := numbers(text)) != 2 or sides[0] != sides[1]:
            raise ParlourError("only square boards are supported")
        self._new_game(sides[0])

    def _new_game(self, size: int) -> None:
        self._board.keep(Position(size))
        self._info.new_game()
        if not self._info.yixin_board:  # It starts afresh for each move, and has YXHASHCLEAR.
            self._forget()
        self._say("OK")

    def _end(self, _: str) -> None:
        self.ended = True

    def _takeback(self, text: str) -> None:
        self._board.take_back(text)
        self._say("OK")

    def _show_forbidden(self, _: str) -> None:
        points = self._board.set_up(self._board.stones, Colour.BLACK).forbidden_points()
        groups = (f"{point.x:02}{self._board.size - 1 - point.y:02}" for point in points)
        self._say(f"FORBID {''.join(groups)}.")

    def _show_info(self, _: str) -> None:
        self._say(f"MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}")
        self._say(f"MESSAGE INFO MAX_HASH_SIZE {(MAX_HASH_MIB << 10).bit_length() - 1}")

    def _show_table(self, _: str) -> None:
        self._say(f"MESSAGE The table has {self._info.build().hash_mib} MiB")

    def _no_entries(self, rows: list[str], _: str) -> None:
        self._say("MESSAGE DATABASE REFRESH")
        self._say("MESSAGE DATABASE DONE")

    # Requests for a move

    def _begin(self, _: str) -> None:
        if self._board.stones:
            raise ParlourError("BEGIN needs an empty board", "send RESTART first")
        self._move(self._board.position())

    def _best_lines(self, text: str) -> None:
        if len(count := numbers(text)) != 1 or count[0] < 1:
            raise ParlourError("YXNBEST takes a number of lines")
        self._move(self._board.position(), min(count[0], self._board.size**2))

    def _defend(self, _: str) -> None:
        self._move(self._board.position(), self._board.size**2, defending=True)

    def _move(self, position: Position, lines: int = 0, *, defending: bool = False) -> None:
        engine, limits = self._prepare(position)
        limits = limits._replace(lines=lines or 1, play=not lines)
        reporter = Reporter(self._say, self._info, position.size, defending=defending)
        progress = reporter.progress if self._info["show_detail"] else None
        if self._info["level"] and not lines:
            from parlour.gomoku.coach.levels import choose_move

            level, rng = self._info["level"], self._rng
            analysis = choose_move(engine, position, level, limits, rng, self._stop, progress)
        else:
            analysis = engine.analyse(position, limits, self._stop, progress)
        reporter.result(analysis)
        # When every move is a foul, one must still be played.
        self._answer(
            position, [analysis.best or next(iter(limits.moves or position.empty_points()))]
        )

    def _balance(self, count: int, text: str) -> None:
        if len(lead := numbers(text or "0")) != 1:
            raise ParlourError("the score to aim for must be a whole number")
        position = self._board.position()
        engine, limits = self._prepare(position)
        stones = balance.level(engine, position, count, limits, self._rng, self._stop, lead=lead[0])
        if not stones:
            raise ParlourError("no such moves leave the game open")
        self._answer(position, stones)

    def _swap2(self, rows: list[str]) -> None:
        if len(rows) not in (0, 3, 5):
            raise ParlourError(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(rows)}")
        position = self._board.empty().play(*self._board.points(rows))
        engine, limits = self._prepare(position)
        decide = swap2.choose if rows else swap2.propose
        stones = decide(engine, position, limits._replace(moves=None), self._rng, self._stop)
        self._answer(position, stones)

    def _swap2_step(self, step: int, _: str) -> None:
        position = self._board.empty() if step == 1 else self._board.position()
        self._tell(self._opening_steps(position).swap2(step, position))

    def _soosorv_step(self, step: int, rows: list[str], argument: str) -> None:
        points = self._board.points(rows)
        stones, offers = (points[:4], points[4:]) if step == 6 else (points, [])
        position, rule = self._board.empty().play(*stones), self._info.opening
        self._tell(self._opening_steps(position).soosorv(step, position, offers, argument, rule))

    def _opening_steps(self, position: Position) -> "OpeningSteps":
        from parlour.gomoku.gomocup.opening_steps import OpeningSteps

        return OpeningSteps(*self._prepare(position), self._rng, self._stop)

    def _tell(self, messages: list[str]) -> None:
        for message in messages:
            self._say(f"MESSAGE {message}")
        self._info.spend(time.perf_counter() - self._asked_at)

    def _prepare(self, position: Position) -> tuple[Engine, Limits]:
        for remark in self._info.remarks.values():
            self._say(remark)
        self._info.remarks.clear()
        if position.outcome:
            raise ParlourError("the game is over")
        moves = self._board.allowed(position)
        engine = self._engine()
        return engine, self._info.limits(time.perf_counter() - self._asked_at)._replace(moves=moves)

    def _answer(self, position: Position, stones: Sequence[Point]) -> None:
        self._say(spell(stones, position.size) or "SWAP")
        self._info.spend(time.perf_counter() - self._asked_at)
        self._board.keep(position, stones)
        self._may_ponder = True

    # The engine

    def _engine(self) -> Engine:
        build = self._info.build()
        if not self._built or self._built[0] != build:
            self._built = None  # Two tables at once would break max_memory.
            self._built = build, Engine(**build._asdict(), seed=self._seed or 0)
        return self._built[1]

    def _forget(self) -> None:
        if self._built:
            self._built[1].clear()


def _unsupported(command: str, *_: object) -> None:
    database = "DB" in command or "DATABASE" in command
    raise ParlourError(f"{command} is not supported", _NO_DATABASE if database else None)
