"""Plays the games that the network learns from, on any machine: bytes go in, and bytes come out."""

import contextlib
import random
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.engine.cells import cell_of
from parlour.gomoku.engine.constants import PROVEN
from parlour.gomoku.rules import Colour, Point, Position, Rule
from training.records import RULES, Record

Networks = dict[str, bytes]
"""The files of a folder of networks, by name. None at all stands for the pattern evaluation."""

# A rule, its usual sizes, and its share of the games.
BOARDS = [
    (Rule.FREESTYLE, (19, 19, 19, 20), 42),
    (Rule.FREESTYLE, (15, 15, 15, 12), 14),
    (Rule.STANDARD, (15, 15, 15, 19), 15),
    (Rule.RENJU, (15,), 24),
    (Rule.CARO, (15, 19), 5),
]
USUAL_LENGTH = 90  # A game ends at so many stones...
LONG_SHARE = 0.25  # ...but this share go on until the board is full, to teach what a draw is.
BALANCE = 160
EXPLORATION = 0.06


def read_networks(folder: Path) -> Networks:
    return {file.name: file.read_bytes() for file in folder.glob("*.net")}


@contextlib.contextmanager
def unpacked(networks: Networks) -> Iterator[str | bool]:
    """What to give an Engine as `network`."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in networks.items():
            Path(folder, name).write_bytes(data)
        yield folder if networks else False


def choose_board(rng: random.Random) -> tuple[Rule, int]:
    rule, sizes, _ = rng.choices(BOARDS, [share for *_, share in BOARDS])[0]
    return rule, rng.choice(sizes)


def opening(engine: Engine, rng: random.Random, rule: Rule, size: int) -> Position:
    """A few stones scattered round a random point, about level by a short search."""
    while True:
        x, y = rng.uniform(1, size - 2), rng.uniform(1, size - 2)
        spread = rng.uniform(1.0, 2.6)
        points = {
            Point(round(rng.gauss(x, spread)), round(rng.gauss(y, spread))): None
            for _ in range(rng.randint(2, 8))
        }
        empty = Position(size, rule)
        position = empty.play(*filter(empty.contains, points))
        if position.stones and not position.outcome:
            lines = engine.analyse(position, Limits(nodes=300)).lines
            if abs(lines[0].score) < BALANCE * rng.choice((1, 1, 1, 2)):
                return position


def play(
    engines: Sequence[Engine], position: Position, limits: Limits, rng: random.Random | None = None
) -> tuple[Record, Colour | None]:
    """A game and its winner. With a source of chance it explores; without, a proof ends it."""
    moves = [cell_of(point) for point in position.stones]
    choices, scores = [0] * len(moves), [0] * len(moves)
    longest = position.size**2 if rng and rng.random() < LONG_SHARE else USUAL_LENGTH
    winner = None
    while not position.outcome and len(moves) < longest and winner is None:
        engine = engines[position.to_move]
        analysis = engine.analyse(position, limits._replace(play=True))
        if not analysis.lines:
            break
        move, score = analysis.lines[0].moves[0], analysis.lines[0].score
        choices.append(cell_of(move))
        scores.append(score)
        if not rng and abs(score) > PROVEN:
            winner = position.to_move if score > 0 else position.to_move.other
        if rng and analysis.depth > 1 and rng.random() < EXPLORATION:
            # The search meets many second-rate moves, so the network must know where they lead.
            others = engine.analyse(position, Limits(depth=1, lines=rng.randint(2, 12))).lines
            move = rng.choice([line for line in others if not line.win_in] or others).moves[0]
        moves.append(cell_of(move))
        position = position.play(move)
    record = Record(RULES.index(position.rule), position.size, moves, choices, scores)
    return record, position.outcome.winner if position.outcome else winner


def play_games(networks: Networks, games: int, nodes: int, seed: int) -> bytes:
    """The records of so many games, which depend only on the arguments."""
    rng, data = random.Random(seed), bytearray()
    with unpacked(networks) as network:
        engines = {rule: Engine(hash_mib=2, seed=seed, network=network) for rule in RULES}
        for _ in range(games):
            rule, size = choose_board(rng)
            start = opening(engines[rule], rng, rule, size)
            data += play([engines[rule]] * 2, start, Limits(nodes=nodes), rng)[0].to_bytes()
    return bytes(data)
