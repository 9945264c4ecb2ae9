"""Matches between two engines in one process, from paired openings."""

import random
from collections.abc import Iterable, Sequence

from parlour.gomoku.arena.elo import estimate
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.engine.constants import PROVEN
from parlour.gomoku.rules import Colour, Point, Position, Rule
from parlour.gomoku.rules.playout import play_out
from training.labeller import Networks, unpacked
from training.selfplay import USUAL_LENGTH, choose_board, is_reserved, scattered

CLEAR_LEAD = 600
LEVEL, LEVEL_NODES = 70, 10_000  # A search of so many nodes must find an opening within this.


def opening(engine: Engine, rng: random.Random, rule: Rule, size: int) -> Position:
    """A few scattered stones that are level. From others, most pairs of games would be tied."""

    def lead(position: Position, nodes: int) -> int:
        return abs(engine.analyse(position, Limits(nodes=nodes)).lines[0].score)

    for stones, rough_lead in scattered(rng, size):
        position = Position(size, rule).play(*stones)
        if lead(position, 300) >= rough_lead or is_reserved(stones, size):
            continue
        if lead(position, LEVEL_NODES) < LEVEL:
            break
    return position


def play(engines: Sequence[Engine], start: Position, limits: Limits) -> Colour | None:
    """The winner of a game, which ends at a proof, or when both sides agree that it is won."""
    scores = [0, 0]  # Each is seen by the side that moved.

    def pick(position: Position) -> Point:
        line = engines[position.to_move].analyse(position, limits._replace(play=True)).lines[0]
        scores.append(line.score)
        return line.moves[0]

    def is_decided() -> bool:
        earlier, latest = scores[-2:]
        agreed = earlier * latest < 0 and min(abs(earlier), abs(latest)) > CLEAR_LEAD
        return agreed or abs(latest) > PROVEN

    end = play_out(
        start, pick, pick, until=lambda now: is_decided() or len(now.stones) >= USUAL_LENGTH
    )
    if end.outcome:
        return end.outcome.winner
    if is_decided():
        return end.to_move.other if scores[-1] > 0 else end.to_move
    return None


def play_pair(engines: Sequence[Engine], rng: random.Random, limits: Limits) -> float:
    """The first engine's share of the points from one opening, played with both colours."""
    start, share = opening(engines[1], rng, *choose_board(rng)), 0.0
    for colour, players in enumerate((engines, engines[::-1])):
        for engine in engines:
            engine.clear()
        winner = play(players, start, limits)
        if winner is None:
            share += 0.25
        elif winner == colour:
            share += 0.5
    return share


def network_pairs(
    challenger: Networks, holder: Networks, nodes: int, seeds: Iterable[int]
) -> bytes:
    """The challenger's half-points from a pair of games for each seed."""
    points = bytearray()
    with unpacked(challenger) as first, unpacked(holder) as second:
        for seed in seeds:
            engines = [Engine(hash_mib=2, seed=seed, network=side) for side in (first, second)]
            share = play_pair(engines, random.Random(f"match {seed}"), Limits(nodes=nodes))
            points.append(round(4 * share))
    return bytes(points)


def score(shares: Sequence[float]) -> float:
    return sum(shares) / len(shares)


def tally(shares: Sequence[float]) -> list[int]:
    return [shares.count(points / 4) for points in range(5)]


def summary(shares: Sequence[float]) -> str:
    elo, low, high = estimate(tally(shares))
    return f"{score(shares):.1%}, {elo:+.0f} Elo (95%: {low:+.0f} to {high:+.0f})"
