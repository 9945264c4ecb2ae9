"""A brain's side of the Gomocup protocol: lines go in, replies come out, and there is no I/O."""

import random
import time
from collections.abc import Callable

from parlour import __version__
from parlour.common.errors import ParlourError
from parlour.gomoku.coach import balance, swap2
from parlour.gomoku.engine import Analysis, Engine, Limits, Line, Stop
from parlour.gomoku.gomocup.info import MAX_HASH_MIB, MAX_THREADS, Build, Info
from parlour.gomoku.gomocup.protocol import OPPONENT, OWN, coordinates, numbers, to_point
from parlour.gomoku.rules import MAX_SIZE, Colour, Point, Position
from parlour.gomoku.rules.points import by_colour

_MAX_ROWS = 2 * MAX_SIZE**2


def words(line: str) -> tuple[str, str]:
    """A line's first word in capitals, and the rest."""
    first, *rest = line.split(None, 1) or [""]
    return first.upper(), "".join(rest).strip()


class Session:
    """A command that fails gets ERROR and leaves the board as it was."""

    def __init__(self, say: Callable[[str], None], stop: Stop, seed: int | None = None) -> None:
        self.ended = False
        self._say = say
        self._stop = stop
        self._seed = seed
        self._rng = random.Random(seed)
        self._info = Info()
        self._built: tuple[Build, Engine] | None = None
        self._size = 0
        self._stones: dict[Point, Colour] = {}
        self._to_move = Colour.BLACK
        self._blocked: set[Point] = set()
        self._list: tuple[str, list[str]] | None = None
        self._asked_at = 0.0
        self._may_ponder = False
        self._commands: dict[str, Callable[[str], None]] = {
            "ABOUT": lambda _: say(f'name="Parlour", version="{__version__}"'),
            "START": self._start,
            "RECTSTART": self._rectstart,
            "RESTART": lambda _: self._new_game(self._started()),
            "BEGIN": self._begin,
            "TURN": self._turn,
            "PLAY": lambda text: self._answer(self._position(), [self._empty_point(text)]),
            "TAKEBACK": self._takeback,
            "END": self._end,
            "YXSHOWINFO": self._show_info,
            "YXSHOWFORBID": self._show_forbidden,
            "YXHASHCLEAR": lambda _: self._forget(),
            "YXBLOCKRESET": lambda _: self._blocked.clear(),
            "YXNBEST": self._best_lines,
            "YXBALANCEONE": lambda text: self._balance(1, text),
            "YXBALANCETWO": lambda text: self._balance(2, text),
        }
        self._lists: dict[str, Callable[[list[str]], None]] = {
            "BOARD": self._board,
            "SWAP2BOARD": self._swap2,
            "YXBOARD": self._set_board,
            "YXBLOCK": lambda rows: self._blocked.update(self._points(rows)),
            "YXBLOCKUNDO": lambda rows: self._blocked.difference_update(self._points(rows)),
        }

    def hear(self, line: str) -> None:
        """Carry out one line from the manager."""
        command, argument = words(line)
        if command in ("", "YXSTOP"):  # Whoever reads the input has already stopped the search.
            return
        if command == "INFO":
            key, value = words(argument)
            self._info.set(key.lower(), value)
            return
        self._asked_at = time.monotonic()
        self._may_ponder = False
        try:
            self._obey(command, argument, line)
        except ParlourError as error:
            self._say(f"ERROR {error}")

    def ponder(self, interrupted: Stop) -> None:
        """If the manager allows it, fill the table during the opponent's turn."""
        if self._may_ponder and self._info["pondering"] and self._built:
            try:
                self._built[1].analyse(self._position(), Limits(), interrupted)
            except ParlourError:
                self._may_ponder = False  # The next move request reports the bad setting.

    def _obey(self, command: str, argument: str, line: str) -> None:
        known = command in self._commands or command in self._lists
        if self._list:
            name, rows = self._list
            if command != "DONE" and not known:
                if len(rows) <= _MAX_ROWS:
                    rows.append(line)
                return
            self._list = None
            if command == "DONE":
                if len(rows) > _MAX_ROWS:
                    raise ParlourError(f"{name} has more lines than any board has points")
                self._lists[name](rows)
                return
            if command != "END":
                self._say(f"ERROR {name} was not ended by DONE")
        if not known:
            self._say(f"UNKNOWN {command[:40]} is not a command")
            return
        self._info.yixin |= command.startswith("YX")
        if command in self._lists:
            self._list = command, []
        else:
            self._commands[command](argument)

    # The board

    def _start(self, text: str) -> None:
        if len(size := numbers(text)) != 1:
            raise ParlourError("START takes the board's size", "such as START 15")
        self._new_game(size[0])

    def _rectstart(self, text: str) -> None:
        if len(sides := numbers(text)) != 2 or sides[0] != sides[1]:
            raise ParlourError("only square boards are supported")
        self._new_game(sides[0])

    def _new_game(self, size: int) -> None:
        self._keep(Position(size))
        self._blocked.clear()
        self._info.new_game()
        self._forget()
        self._say("OK")

    def _end(self, _: str) -> None:
        self.ended = True

    def _started(self) -> int:
        if not self._size:
            raise ParlourError("there is no board yet", "send START first")
        return self._size

    def _keep(self, position: Position) -> None:
        self._size, self._to_move = position.size, position.to_move
        self._stones = dict(position.stones)

    def _position(self) -> Position:
        return self._set_up(self._stones, self._to_move)

    def _set_up(self, stones: dict[Point, Colour], to_move: Colour) -> Position:
        # Stones are set, not played: whether a past move was a foul is for the manager to judge.
        black, white = by_colour(stones)
        rule = self._info.rule()
        return Position(self._started(), rule, black=black, white=white, to_move=to_move)

    def _point(self, text: str) -> Point:
        if len(pair := numbers(text)) != 2:
            raise ParlourError(f"{text.strip()[:20]!r} is not a point", "give x,y")
        return to_point(pair[0], pair[1], self._started())

    def _points(self, rows: list[str]) -> list[Point]:
        return [self._point(row) for row in rows]

    def _empty_point(self, text: str) -> Point:
        if (point := self._point(text)) in self._stones:
            raise ParlourError(f"{text} is already taken")
        return point

    def _owners(self, rows: list[str]) -> dict[Point, int]:
        owners = {}
        for row in rows:
            if len(fields := numbers(row)) != 3 or fields[2] not in (OWN, OPPONENT):
                raise ParlourError(f"{row.strip()[:20]!r} is not a stone", "give x,y,1 or x,y,2")
            if (point := to_point(fields[0], fields[1], self._started())) in owners:
                raise ParlourError(f"{fields[0]},{fields[1]} is given twice")
            owners[point] = fields[2]
        return owners

    def _set_board(self, rows: list[str]) -> None:
        # Either side may be the one to move here, so the first stone settles a tie.
        owners = self._owners(rows)
        sides = list(owners.values())
        black = max(sides, key=sides.count, default=OWN)
        stones = {point: Colour(owner != black) for point, owner in owners.items()}
        self._keep(self._set_up(stones, _next_colour(stones)))

    def _takeback(self, text: str) -> None:
        if self._stones.pop(self._point(text), None) is None:
            raise ParlourError(f"there is no stone at {text}")
        self._to_move = _next_colour(self._stones)
        self._say("OK")

    def _show_forbidden(self, _: str) -> None:
        points = self._set_up(self._stones, Colour.BLACK).forbidden_points()
        groups = (f"{point.x:02}{self._size - 1 - point.y:02}" for point in points)
        self._say(f"FORBID {''.join(groups)}.")

    def _show_info(self, _: str) -> None:
        self._say(f"MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}")
        self._say(f"MESSAGE INFO MAX_HASH_SIZE {(MAX_HASH_MIB << 10).bit_length() - 1}")

    # Requests for a move

    def _begin(self, _: str) -> None:
        if self._stones:
            raise ParlourError("BEGIN needs an empty board", "send RESTART first")
        self._move(self._position())

    def _turn(self, text: str) -> None:
        stones = {**self._stones, self._empty_point(text): self._to_move}
        self._move(self._set_up(stones, self._to_move.other))

    def _board(self, rows: list[str]) -> None:
        owners = self._owners(rows)
        own = Colour(2 * list(owners.values()).count(OWN) < len(owners))
        stones = {point: own if owner == OWN else own.other for point, owner in owners.items()}
        self._move(self._set_up(stones, own))

    def _best_lines(self, text: str) -> None:
        if len(count := numbers(text)) != 1 or count[0] < 1:
            raise ParlourError("YXNBEST takes a number of lines")
        self._move(self._position(), min(count[0], self._size**2))

    def _move(self, position: Position, lines: int | None = None) -> None:
        engine, limits = self._prepare(position)
        limits = limits._replace(lines=lines or 1, play=lines is None)
        progress = self._show_progress if self._info["show_detail"] else None
        analysis = engine.analyse(position, limits, self._stop, progress)
        if self._info.yixin and not progress:
            self._show_lines(analysis)
        # When every move is a foul, one must still be played.
        self._answer(position, [analysis.best or next(position.empty_points())])

    def _balance(self, count: int, text: str) -> None:
        if len(lead := numbers(text or "0")) != 1:
            raise ParlourError("the score to aim for must be a whole number")
        position = self._position()
        engine, limits = self._prepare(position)
        stones = balance.level(engine, position, count, limits, self._rng, self._stop, lead=lead[0])
        if not stones:
            raise ParlourError("no such moves leave the game open")
        self._answer(position, list(stones))

    def _swap2(self, rows: list[str]) -> None:
        if len(rows) not in (0, 3, 5):
            raise ParlourError(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(rows)}")
        position = self._set_up({}, Colour.BLACK).play(*self._points(rows))
        engine, limits = self._prepare(position)
        decide = swap2.choose if rows else swap2.propose
        stones = decide(engine, position, limits._replace(moves=None), self._rng, self._stop)
        self._answer(position, list(stones))

    def _prepare(self, position: Position) -> tuple[Engine, Limits]:
        for remark in self._info.remarks.values():
            self._say(remark)
        self._info.remarks.clear()
        if position.outcome:
            raise ParlourError("the game is over")
        moves = None
        if self._blocked:
            moves = [point for point in position.empty_points() if point not in self._blocked]
            if not moves:
                raise ParlourError("every empty point is blocked", "send YXBLOCKRESET")
        engine = self._engine()
        return engine, self._info.limits(time.monotonic() - self._asked_at)._replace(moves=moves)

    def _answer(self, position: Position, stones: list[Point]) -> None:
        self._say(self._spell(stones) or "SWAP")
        self._info.spend(time.monotonic() - self._asked_at)
        self._keep(position)
        for stone in stones:
            self._stones[stone] = self._to_move
            self._to_move = self._to_move.other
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

    def _spell(self, points: list[Point]) -> str:
        return " ".join(coordinates(point, self._size) for point in points)

    def _show_progress(self, analysis: Analysis) -> None:
        if analysis.best:
            self._say(f"MESSAGE REALTIME BEST {self._spell([analysis.best])}")
        self._show_lines(analysis)

    def _show_lines(self, analysis: Analysis) -> None:
        effort = f"depth {analysis.depth} nodes {analysis.nodes} ms {analysis.seconds * 1000:.0f}"
        for number, line in enumerate(analysis.lines, 1):
            moves = self._spell(list(line.moves))
            self._say(f"MESSAGE line {number} {effort} {_verdict(line)} pv {moves}")


def _next_colour(stones: dict[Point, Colour]) -> Colour:
    return Colour(2 * list(stones.values()).count(Colour.BLACK) > len(stones))


def _verdict(line: Line) -> str:
    if line.win_in is None:
        return f"score {line.score}"
    return f"{'win' if line.win_in > 0 else 'loss'} {abs(line.win_in)}"
