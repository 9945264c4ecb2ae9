"""Plays the games that the network learns from."""

import random
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.engine.cells import cell_of
from parlour.gomoku.rules import Point, Position, Rule

RULES = list(Rule)
# A rule, its usual sizes, and its share of the games.
BOARDS = [
    (Rule.FREESTYLE, (19, 19, 19, 20), 42),
    (Rule.FREESTYLE, (15, 15, 15, 12), 14),
    (Rule.STANDARD, (15, 15, 15, 19), 15),
    (Rule.RENJU, (15,), 24),
    (Rule.CARO, (15, 19), 5),
]
LONGEST_GAME = 110
BALANCE = 160
EXPLORATION = 0.06


class Record(NamedTuple):
    """A game, with the search's choice and score wherever it searched, and 0 elsewhere."""

    rule: int
    size: int
    moves: list[int]
    choices: list[int]
    scores: list[int]

    def to_bytes(self) -> bytes:
        head = [self.rule, self.size, len(self.moves)]
        return array("h", head + self.moves + self.choices + self.scores).tobytes()


def read_records(path: Path) -> Iterator[Record]:
    numbers, at = array("h", path.read_bytes()), 0
    while at < len(numbers):
        rule, size, length = numbers[at : at + 3]
        parts = [
            numbers[i : i + length].tolist() for i in range(at + 3, at + 3 + 3 * length, length)
        ]
        yield Record(rule, size, *parts)
        at += 3 + 3 * length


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


def play(engines: list[Engine], position: Position, nodes: int, rng: random.Random | None):
    """Play a game out, exploring if there is a source of chance. Returns it and its winner."""
    moves = [cell_of(point) for point in position.stones]
    choices, scores = [0] * len(moves), [0] * len(moves)
    while not position.outcome and len(moves) < LONGEST_GAME:
        engine = engines[position.to_move]
        analysis = engine.analyse(position, Limits(nodes=nodes, play=True))
        if not analysis.lines:
            break
        move, score = analysis.lines[0].moves[0], analysis.lines[0].score
        choices.append(cell_of(move))
        scores.append(score)
        if rng and analysis.depth > 1 and rng.random() < EXPLORATION:
            # The search meets many second-rate moves, so the network must know where they lead.
            others = engine.analyse(position, Limits(depth=1, lines=rng.randint(2, 12))).lines
            move = rng.choice([line for line in others if not line.win_in] or others).moves[0]
        moves.append(cell_of(move))
        position = position.play(move)
    record = Record(RULES.index(position.rule), position.size, moves, choices, scores)
    return record, position.outcome.winner if position.outcome else None


def choose_board(rng: random.Random) -> tuple[Rule, int]:
    rule, sizes, _ = rng.choices(BOARDS, [share for *_, share in BOARDS])[0]
    return rule, rng.choice(sizes)


def write_games(path: Path, network: str | bool, games: int, nodes: int, seed: int) -> None:
    """Write a file of games, which appears only when it is complete."""
    rng = random.Random(seed)
    engines = {rule: Engine(hash_mib=2, seed=seed, network=network) for rule in RULES}
    data = bytearray()
    for _ in range(games):
        rule, size = choose_board(rng)
        start = opening(engines[rule], rng, rule, size)
        data += play([engines[rule]] * 2, start, nodes, rng)[0].to_bytes()
    path.with_suffix(".part").write_bytes(data)
    path.with_suffix(".part").replace(path)
