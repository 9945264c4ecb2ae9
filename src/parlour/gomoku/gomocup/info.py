"""What a manager has told the brain through INFO, and the limits that follow from it."""

from typing import NamedTuple

from parlour.common.errors import ParlourError
from parlour.gomoku.engine import Limits
from parlour.gomoku.gomocup.protocol import UNLIMITED_MS, numbers
from parlour.gomoku.rules import Rule

MAX_THREADS = 64
MAX_HASH_MIB = 4096
DEFAULT_HASH_MIB = 16
PROCESS_MIB = 28
"""The memory that the process needs with one thread, apart from the table."""
THREAD_MIB = 4

_DEFAULT_TURN_MS = 1000
_MARGIN, _MARGIN_SHARE, _MAX_MARGIN = 0.003, 0.02, 0.25  # Seconds kept back for the reply's way.
_MOVES_TO_GO = 20
_NODES_A_MIB = 60_000
_NODES_A_MS = 1000
_MAX_DEPTH = 200
_MAX_NODES = 2**60

_EXACT, _CONTINUOUS, _RENJU, _CARO = 1, 2, 4, 8
_COUNTS = frozenset(
    {"timeout_turn", "timeout_match", "time_left", "time_increment", "max_memory", "hash_size"}
    | {"max_node", "max_depth", "thread_num", "rule", "pondering", "show_detail", "level", "seed"}
)
_CHOICES = {"evaluation": ("network", "patterns"), "messages": ("both", "parlour", "uci")}


class Build(NamedTuple):
    """The settings that can be changed only by making a new Engine."""

    threads: int = 1
    hash_mib: int = DEFAULT_HASH_MIB
    network: bool = True


class Info:
    """INFO gets no reply, so `remarks` keeps what there is to say until a move is asked for."""

    def __init__(self) -> None:
        self.yixin = False
        """The manager has sent one of Yixin's commands."""
        self.yixin_board = False
        """The manager is Yixin-Board itself, which is the only one to send `vcthread`."""
        self.opening = ""
        self.remarks: dict[str, str] = {}
        self._values: dict[str, int] = {}
        self._choices: dict[str, str] = {}
        self._played = False

    def __getitem__(self, key: str) -> int:
        """A setting, or 0 if none was given."""
        return max(0, self._values.get(key, 0))

    def choice(self, key: str) -> str:
        return self._choices.get(key, _CHOICES[key][0])

    def set(self, key: str, value: str) -> None:
        if key == "vcthread":
            self.yixin_board = True
            self._choices.setdefault("messages", "uci")  # People read these, and one form will do.
        if key == "opening":
            self.opening = value.lower()
        elif key in _CHOICES:
            if value.lower() in _CHOICES[key]:
                self._choices[key] = value.lower()
            else:
                self.remarks[key] = f"ERROR INFO {key} takes {' or '.join(_CHOICES[key][::-1])}"
        elif key in _COUNTS:
            if len(found := numbers(value)) != 1:
                self.remarks[key] = f"ERROR INFO {key} takes a whole number"
                return
            self._values[key] = found[0]
            self.remarks.pop(key, None)
            if key == "rule" and found[0] == _CARO:
                self.remarks[key] = "MESSAGE playing rule 8 as rule 9: six in a row is no win"
            if key == "time_left":
                self._played = False

    def new_game(self) -> None:
        if self._played:
            self._values.pop("time_left", None)

    def spend(self, seconds: float) -> None:
        """Keep the clock, for managers that do not send time_left before each move."""
        if (left := self._clock_ms()) is not None:
            self._values["time_left"] = left - round(seconds * 1000) + self["time_increment"]
        self._played = True

    def rule(self) -> Rule:
        code = self["rule"]
        if code == _CONTINUOUS and self.yixin:  # Yixin-Board has its own numbering.
            return Rule.RENJU
        if code & ~(_EXACT | _RENJU | _CARO) or (code & _RENJU and code & _CARO):
            remedy = "rules are 0 freestyle, 1 standard, 4 renju and 9 caro"
            raise ParlourError(f"rule {code} is not supported", remedy)
        if code & _RENJU:
            return Rule.RENJU
        if code & _CARO:
            return Rule.CARO
        return Rule.STANDARD if code else Rule.FREESTYLE

    def limits(self, spent: float) -> Limits:
        """The limits for a move that was asked for `spent` seconds ago."""
        turn, clock = self._values.get("timeout_turn"), self._clock_ms()
        nodes, depth = min(self["max_node"], _MAX_NODES), min(self["max_depth"], _MAX_DEPTH)
        if turn is None and clock is None and not nodes and not depth:
            turn = _DEFAULT_TURN_MS
        return Limits(
            time=_usable(turn, spent),
            clock=_usable(clock, spent),
            increment=min(self["time_increment"], UNLIMITED_MS) / 1000,
            nodes=nodes or None,
            depth=depth or None,
        )

    def build(self) -> Build:
        threads = min(max(self["thread_num"], 1), MAX_THREADS)
        room = MAX_HASH_MIB
        if self["max_memory"]:
            spare = (self["max_memory"] >> 20) - PROCESS_MIB
            if spare < 1:
                cause = f"max_memory {self['max_memory']} is too little"
                raise ParlourError(cause, f"allow {PROCESS_MIB + 1} MiB or more")
            threads = min(threads, 1 + (spare - 1) // THREAD_MIB)
            room = min(room, spare - (threads - 1) * THREAD_MIB)
        if self["hash_size"]:
            wanted = max(1, self["hash_size"] >> 10)
        elif self["max_memory"]:
            # A table that no search can fill only costs time to clear.
            wanted = max(DEFAULT_HASH_MIB, self._nodes_a_move(threads) // _NODES_A_MIB)
        else:
            wanted = DEFAULT_HASH_MIB
        return Build(threads, min(wanted, room), self.choice("evaluation") == "network")

    def _nodes_a_move(self, threads: int) -> int:
        ms = self._values.get("timeout_turn", _DEFAULT_TURN_MS)
        if self["timeout_match"]:
            ms = min(ms, self["timeout_match"] // _MOVES_TO_GO)
        return min(ms * _NODES_A_MS * threads, self["max_node"] or _MAX_NODES)

    def _clock_ms(self) -> int | None:
        if self._values.get("timeout_match") == 0:
            return None
        left = self._values.get("time_left", self._values.get("timeout_match"))
        return None if left is None or left >= UNLIMITED_MS else left


def _usable(ms: int | None, spent: float) -> float | None:
    if ms is None:
        return None
    seconds = min(ms, UNLIMITED_MS) / 1000
    margin = min(_MARGIN + seconds * _MARGIN_SHARE, _MAX_MARGIN)
    return max(0.001, seconds - margin - spent)
