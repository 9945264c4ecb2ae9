"""What our brain says of its search, in each form that a manager reads."""

from collections.abc import Callable, Iterable, Iterator

from parlour.gomoku.engine import Analysis, Line
from parlour.gomoku.gomocup.info import Info
from parlour.gomoku.gomocup.protocol import spell
from parlour.gomoku.rules import Point

_REALTIME, _BLOCKS = 1, 2  # The least show_detail that brings each.
_WIN = 10_000  # Yixin's value for a win.


class Reporter:
    """Reports one search."""

    def __init__(
        self, say: Callable[[str], None], info: Info, size: int, *, defending: bool = False
    ) -> None:
        self._say = say
        self._info = info
        self._size = size
        self._defending = defending
        self._lost: set[Point] = set()
        self._shown: tuple[Line, ...] = ()

    def progress(self, analysis: Analysis) -> None:
        if self._info["show_detail"] >= _REALTIME:
            self._report(analysis)

    def result(self, analysis: Analysis) -> None:
        info = self._info
        wanted = info.yixin or info["show_detail"] or info.choice("messages") != "both"
        if wanted and analysis.lines != self._shown:
            self._report(analysis)

    def _report(self, analysis: Analysis) -> None:
        self._shown = analysis.lines
        if not analysis.lines:
            return
        if self._defending:
            lost = {line.moves[0] for line in analysis.lines if _loses(line)}
            for point in sorted(lost - self._lost):
                self._say(f"MESSAGE REALTIME LOSE {spell([point], self._size)}")
            self._lost |= lost
        if self._info["show_detail"] >= _REALTIME:
            for text in self._realtime(analysis.lines[0]):
                self._say(f"MESSAGE REALTIME {text}")
        if self._info["show_detail"] >= _BLOCKS:
            for text in self._blocks(analysis):
                self._say(f"INFO {text}")
        for text in self._lines(analysis):
            self._say(f"MESSAGE {text}")

    def _realtime(self, best: Line) -> Iterator[str]:
        yield f"BEST {spell(best.moves[:1], self._size)}"
        if self._info.yixin_board:
            yield f"VAL {best.score if best.win_in is None else -_WIN if _loses(best) else _WIN}"
            yield f"PV {self._labels(best.moves)}"

    def _blocks(self, analysis: Analysis) -> Iterator[str]:
        """From these, dhbloo's Yixin-Board writes each move's chance on the board."""
        for index, line in enumerate(analysis.lines):
            yield from (f"PV {index}", f"NUMPV {len(analysis.lines)}", f"DEPTH {analysis.depth}")
            yield from (f"TOTALNODES {analysis.nodes}", f"EVAL {_evaluation(line)}")
            yield f"WINRATE {line.win_chance:.4f}"
            yield from (f"BESTLINE {spell(line.moves, self._size)}", "PV DONE")

    def _lines(self, analysis: Analysis) -> Iterator[str]:
        """Our own form comes first, since pygomo-lib takes the last line for the result."""
        form, (lines, depth, nodes, seconds) = self._info.choice("messages"), analysis[:4]
        ms = round(seconds * 1000)
        if self._defending:
            lines = tuple(line for line in lines if not _loses(line)) or lines[:1]
        for number, line in enumerate(lines if form != "uci" else (), 1):
            moves = spell(line.moves, self._size)
            yield f"line {number} depth {depth} nodes {nodes} ms {ms} {_verdict(line)} pv {moves}"
        for number, line in enumerate(lines if form != "parlour" else (), 1):
            rank = f" multipv {number}" if len(lines) > 1 else ""
            effort = f"n {nodes} n/ms {nodes // max(ms, 1)} tm {ms}"
            shown = self._info.yixin_board
            moves = self._labels(line.moves) if shown else spell(line.moves, self._size)
            yield f"depth {depth}-{depth}{rank} ev {_evaluation(line)} {effort} pv {moves}"

    def _labels(self, points: Iterable[Point]) -> str:
        """As Yixin-Board shows them: it sends the row where the protocol has the column."""
        return " ".join(f"{chr(ord('A') + self._size - 1 - y)}{self._size - x}" for x, y in points)


def _loses(line: Line) -> bool:
    return line.win_in is not None and line.win_in < 0


def _verdict(line: Line) -> str:
    if line.win_in is None:
        return f"score {line.score}"
    return f"{'loss' if _loses(line) else 'win'} {abs(line.win_in)}"


def _evaluation(line: Line) -> str:
    if line.win_in is None:
        return str(line.score)
    return f"{'-' if _loses(line) else '+'}M{abs(line.win_in)}"
