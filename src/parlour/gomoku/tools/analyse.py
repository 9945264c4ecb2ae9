"""`parlour analyse`: the best moves of a game's last position."""

import argparse
import contextlib
import json
import time

from parlour.common.command import Parser, seconds, whole_number
from parlour.common.lines import say
from parlour.common.profile import Profile
from parlour.gomoku.coach.assessment import Assessment
from parlour.gomoku.engine import Analysis, Engine, Limits, Line
from parlour.gomoku.rules import Position
from parlour.gomoku.rules.points import label
from parlour.gomoku.tools import source

_DEFAULT_SECONDS = 2.0


def parser() -> Parser:
    parser = Parser("parlour analyse", "Find the best moves of a game's last position.")
    source.add_options(parser)
    add = parser.add_argument
    add("--time", type=seconds, metavar="SECONDS", help="how long to search (default 2)")
    add("--nodes", type=whole_number(1, 10**15), metavar="N", help="search so many positions")
    add("--depth", type=whole_number(1, 100), metavar="N", help="search so many plies ahead")
    add("--lines", type=whole_number(1, 484), default=3, metavar="N", help="moves (default 3)")
    add("--threads", type=whole_number(1, 256), default=1, metavar="N", help="search threads")
    add("--hash", type=whole_number(1, 65536), default=16, metavar="MIB", help="table size")
    add("--seed", type=int, default=0, metavar="N", help="changes how ties are broken")
    add("--engine", metavar="COMMAND", help="ask this Gomocup engine, or one from the settings")
    add("--json", action="store_true", help="print one JSON object")
    add("--plain", action="store_true", help="no effect: the output is always plain")
    return parser


def run(options: argparse.Namespace) -> None:
    position = source.load(options).position()
    allowed = options.time or (None if options.nodes or options.depth else _DEFAULT_SECONDS)
    limits, analyst = Limits(allowed, options.nodes, options.depth), ""
    if options.engine:
        analyst, analysis = _consult(options.engine, position, limits)
    else:
        engine = Engine(threads=options.threads, hash_mib=options.hash, seed=options.seed)
        analysis = _analyse(engine, position, limits, options.lines)
    if options.json:
        print(json.dumps(_as_json(position, analysis) | ({"engine": analyst} if analyst else {})))
    else:
        opinion = [f"This is the opinion of {analyst}."] if analyst and analysis.lines else []
        say(*_as_text(position, analysis), *opinion)


def _consult(command: str, position: Position, limits: Limits) -> tuple[str, Analysis]:
    """An outside engine's name and its one line, which is never a proof."""
    from parlour.gomoku.gomocup.engines import open_engine

    with contextlib.closing(open_engine(command, Profile().settings)) as client:
        return client.name, client.analyse(position, limits)


def _analyse(engine: Engine, position: Position, limits: Limits, count: int) -> Analysis:
    """Look for a forced win, then for the best move; its rivals share what is left."""
    began = time.monotonic()
    win = engine.prove(position, _share(limits, 0.2)) if limits.depth is None else None
    if win:
        limits = _share(limits, 0.1)  # All that the search can add is a shorter win.
    best = engine.analyse(position, _share(limits, 0.8 if count == 1 else 0.65))
    if win and (best.win_in is None or best.lines[0].score < win.score):
        best = best._replace(lines=(win,))
    best = best._replace(seconds=time.monotonic() - began)
    if count == 1 or not best.lines or best.win_in:
        return best
    others = [point for point in position.empty_points() if point != best.best]
    rest = engine.analyse(position, _share(limits, 0.15)._replace(lines=count - 1, moves=others))
    # The rivals' search is the shallower, so only a proof may put one of them first.
    lines = sorted(best.lines + rest.lines, key=lambda line: (line.win_in or 0) <= 0)
    return Analysis(tuple(lines), best.depth, best.nodes + rest.nodes, best.seconds + rest.seconds)


def _share(limits: Limits, share: float) -> Limits:
    allowed = limits.time and limits.time * share
    return limits._replace(time=allowed, nodes=limits.nodes and max(1, int(limits.nodes * share)))


def _as_json(position: Position, analysis: Analysis) -> dict[str, object]:
    def fields(line: Line | None) -> dict[str, object]:
        scored = line if analysis.depth or analysis.win_in else None  # Not every engine says.
        return {
            "best": line and line.moves[0].pos,
            "win_in": line and line.win_in,
            "win_chance": scored and round(Assessment.of(scored).chance, 4),
            "score": scored and scored.score,
            "pv": [move.pos for move in line.moves] if line else [],
        }

    return {
        **fields(analysis.lines[0] if analysis.lines else None),
        "forbidden": [point.pos for point in position.forbidden_points()],
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "seconds": round(analysis.seconds, 3),
        "to_move": str(position.to_move).lower(),
        "result": _result(position),
        "lines": [fields(line) for line in analysis.lines],
    }


def _result(position: Position) -> str | None:
    if not position.outcome:
        return None
    return "draw" if position.outcome.winner is None else str(position.outcome.winner).lower()


def _as_text(position: Position, analysis: Analysis) -> list[str]:
    size = position.size
    if result := _result(position):
        return [
            "The game is over: " + ("a draw." if result == "draw" else f"{result.title()} won.")
        ]
    text = [f"{position.to_move} to move, {position.rule} on {size}x{size}."]
    if forbidden := position.forbidden_points():
        text.append("Forbidden: " + " ".join(label(point, size) for point in forbidden))
    for line in analysis.lines:
        moves = " ".join(label(move, size) for move in line.moves)
        text.append(
            f"{_verdict(line) if analysis.depth or line.win_in else 'no score':>12}  {moves}"
        )
    if analysis.win_in:
        winner = position.to_move if analysis.win_in > 0 else position.to_move.other
        text.append(f"{winner} has a proven win.")
    text.append(f"Depth {analysis.depth}, {analysis.nodes:,} nodes, {analysis.seconds:.2f} s.")
    return text


def _verdict(line: Line) -> str:
    assessment = Assessment.of(line)
    if assessment.plies is None:
        return f"{assessment.chance:.0%} to win"
    return f"{'wins' if assessment.won else 'loses'} in {assessment.moves}"
