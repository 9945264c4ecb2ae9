"""Plays the games that the network learns from. It reads no file, so it runs on any machine."""

import functools
import random
from collections.abc import Iterator, Sequence

from parlour.gomoku.arena.openings import Stones, built_in, canonical
from parlour.gomoku.engine.cells import cell_of, point_of
from parlour.gomoku.engine.constants import DECIDED, WIN
from parlour.gomoku.rules import Point, Position, Rule
from parlour.gomoku.rules.playout import play_out
from training.labeller import Labeller, Networks, labellers
from training.records import RULES, Effort, Record

# A rule, its usual sizes, and its share of the games.
BOARDS = [
    (Rule.FREESTYLE, (19, 19, 19, 20), 46),
    (Rule.FREESTYLE, (15, 15, 15, 12), 6),
    (Rule.STANDARD, (15, 15, 15, 19), 20),
    (Rule.RENJU, (15,), 23),
    (Rule.CARO, (15, 19), 5),
]
USUAL_NODES = 1300  # For a full search.
USUAL_LENGTH = 90  # Most games end at so many stones.
LONG_SHARE = 0.15  # This share go on until the board is full, to teach what a draw is.
PLAIN_WIN = 7  # A game also ends at a win in so many plies, which the network is never asked about.
BALANCE = 160
EXPLORATION = 0.05  # This share of moves are picked at random from the best few, for variety.
CLOSE = 500  # A full search whose score is within this starts a side line...
SIDE_LENGTH = 6  # ...of so many moves.
JUDGED_SHARE = 0.3  # The network judges about this share of a search's nodes.
# The value gains most from many positions, and the policy from good choices. So only this share
# of moves get all the nodes, and the rest a part of them.
FULL_SHARE, QUICK_PART = 0.2, 1 / 8


def choose_board(rng: random.Random) -> tuple[Rule, int]:
    rule, sizes, _ = rng.choices(BOARDS, [share for *_, share in BOARDS])[0]
    return rule, rng.choice(sizes)


def scattered(rng: random.Random, size: int) -> Iterator[tuple[list[Point], int]]:
    """Ever more sets of a few stones round a point, each with the lead that would pass as level."""
    while True:
        # Most real games start near the centre, but the edges must be learnt too.
        x, y = rng.triangular(0, size - 1), rng.triangular(0, size - 1)
        spread = rng.uniform(1.0, 2.6)
        points = {
            Point(round(rng.gauss(x, spread)), round(rng.gauss(y, spread))): None
            for _ in range(rng.randint(2, 8))
        }
        if stones := [point for point in points if min(point) >= 0 and max(point) < size]:
            yield stones, BALANCE * rng.choice((1, 1, 1, 2))


def is_reserved(stones: Sequence[Point], size: int) -> bool:
    """Whether this is a built-in opening. Those measure the result, so training never uses one."""
    return canonical(tuple(stones), size) in _reserved(size)


@functools.cache
def _reserved(size: int) -> set[tuple[Stones, ...]]:
    return {canonical(opening, size) for rule in Rule for opening in built_in(size, rule)}


def _opening(labeller: Labeller, size: int, rng: random.Random) -> list[int]:
    for stones, lead in scattered(rng, size):
        moves = [cell_of(stone) for stone in stones]
        labeller.set_up(size, moves)
        if abs(labeller.value()) < lead and not is_reserved(stones, size):
            break
    return moves


class _Game:
    """A game in play, which is labelled from its first searched move on."""

    def __init__(
        self, labeller: Labeller, rule: Rule, size: int, moves: list[int], rng: random.Random
    ) -> None:
        self.labeller, self.rule, self.size, self.moves, self.rng = labeller, rule, size, moves, rng
        self.efforts = [Effort.NONE] * len(moves)
        self.choices, self.scores = [0] * len(moves), [0] * len(moves)
        self.side_lines: list[list[int]] = []

    def play(self, nodes: int, longest: int, decided: int) -> Record:
        """Play on until there are so many stones, or a score reaches `decided`."""
        self.labeller.set_up(self.size, self.moves)
        start = Position(self.size, self.rule).play(*map(point_of, self.moves))
        pick = functools.partial(self._pick, nodes)
        play_out(
            start,
            pick,
            pick,
            until=lambda _: len(self.moves) >= longest or self.scores[-1] >= decided,
        )
        rule = RULES.index(self.rule)
        return Record(rule, self.size, self.moves, self.efforts, self.choices, self.scores)

    def _pick(self, nodes: int, position: Position) -> Point:
        labeller, rng = self.labeller, self.rng
        effort = Effort.FULL if rng.random() < FULL_SHARE else Effort.QUICK
        if effort is Effort.FULL:
            labeller.pick_sample(rng.randint(2, 2 + round(nodes * JUDGED_SHARE)))
        line = labeller.best_line(nodes if effort is Effort.FULL else round(nodes * QUICK_PART))
        sample = labeller.sample()
        if line is None:
            return position.forbidden_points()[0]  # Only fouls are left, and one ends the game.
        move = line.cells[0]
        if labeller.blocks_five(move):
            effort = Effort.NONE
        if effort is Effort.FULL and abs(line.score) < CLOSE:
            self.side_lines.append(self.moves + sample)
        self.efforts.append(effort)
        self.choices.append(move)
        self.scores.append(line.score)
        if abs(line.score) < DECIDED and rng.random() < EXPLORATION:
            others = labeller.likely_lines(rng.randint(2, 8))
            move = rng.choice([one for one in others if one.score > -DECIDED] or [line]).cells[0]
        self.moves.append(move)
        labeller.set_up(self.size, self.moves)
        return point_of(move)


def _play(
    labeller: Labeller, rule: Rule, size: int, nodes: int, rng: random.Random
) -> Iterator[Record]:
    """A game, and then a few moves from some of the positions that its searches looked at.

    A game holds only moves that a search approved of. Without those side lines, the network would
    overrate the many poor moves that a search has to refute.
    """
    game = _Game(labeller, rule, size, _opening(labeller, size, rng), rng)
    longest = size**2 if rng.random() < LONG_SHARE else USUAL_LENGTH
    yield game.play(nodes, longest, WIN - PLAIN_WIN)
    for moves in game.side_lines:
        yield _Game(labeller, rule, size, moves, rng).play(nodes, len(moves) + SIDE_LENGTH, DECIDED)


def play_games(networks: Networks, games: int, nodes: int, seed: int) -> bytes:
    """The records of so many games and their side lines, which depend only on the arguments."""
    rng, data = random.Random(seed), bytearray()
    by_rule = labellers(networks, seed, table_mib=1)
    for _ in range(games):
        rule, size = choose_board(rng)
        labeller = by_rule[RULES.index(rule)]
        labeller.forget()
        for record in _play(labeller, rule, size, nodes, rng):
            data += record.to_bytes()
    return bytes(data)
