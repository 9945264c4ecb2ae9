"""How fast the review is, how many planted blunders it finds, and how often it blames unjustly.

python benchmarks/review.py speed
python benchmarks/review.py planted
python benchmarks/review.py unjust
python benchmarks/review.py lost
"""

import argparse
import itertools
import time
from random import Random

from quick_games import balanced, level_player, play, spread

from parlour.gomoku.coach.assessment import Analyst, Assessment
from parlour.gomoku.coach.review import NODES, Judgement, Review, Verdict
from parlour.gomoku.coach.threats import near_stones, threat
from parlour.gomoku.engine import Engine
from parlour.gomoku.rules import Game, Point, Position

SIZE = 15
LONG_GAME = 60
TENFOLD = 10 * NODES
NOT_LOST = 0.25
SUBTLE = 4  # A planted move loses in at least this many moves, and ignores no three or four.
UNEQUAL = [(weak, weak + gap) for weak in (2, 3, 4, 5) for gap in (1, 2)]

Opening = tuple[Point, ...]


def reviewed(game: Game) -> Review:
    review = Review(game)
    for _ in review.work(Analyst(Engine())):
        pass
    return review


def self_play(opening: Opening, level: int, seed: int, nodes: int = 0) -> Game:
    black, white = (level_player(level, 2 * seed + side, nodes) for side in (0, 1))
    return play(Position(SIZE), opening, black, white)


def speed(options: argparse.Namespace) -> None:
    starts = balanced(SIZE, 50)
    for level in (2, 4, 7):
        games = (self_play(start, level, n) for n, start in enumerate(itertools.cycle(starts)))
        long_games = (game for game in games if len(game.moves) >= LONG_GAME)
        times = []
        for game in itertools.islice(long_games, options.games or 3):
            wall, cpu = time.perf_counter(), time.process_time()
            reviewed(Game(game.start, game.moves[:LONG_GAME]))
            times.append((time.perf_counter() - wall, time.process_time() - cpu))
        wall, cpu = map(max, zip(*times, strict=True))
        print(
            f"Level {level}, slowest of {len(times)}: {wall:.1f} s, {cpu:.1f} s of CPU", flush=True
        )


def plant(opening: Opening, seed: int) -> tuple[Game, int] | None:
    """A game with a provably losing move in a position that a tenfold search finds playable."""
    rng, analyst = Random(seed), Analyst(Engine())
    moves = self_play(opening, 6, seed).moves
    plies = list(range(len(opening) + 4, min(len(moves), 30)))
    for ply in rng.sample(plies, len(plies)):
        position = Position(SIZE).play(*moves[:ply])
        quick = analyst.look(position, NODES // 10)
        if threat(position, position.to_move.other) or quick.won or quick.chance < NOT_LOST:
            continue
        for move in rng.sample(near_stones(position, 1), 3):
            win = analyst.forced_win(position.play(move), NODES)
            if win and analyst.shortened(position.play(move), win, NODES).moves >= SUBTLE:
                if analyst.look(position, TENFOLD).chance < NOT_LOST:
                    break
                # A weak level plays on, so that the game itself need not show the refutation.
                game = self_play((*moves[:ply], move), 3, seed)
                return Game(game.start, game.moves[: ply + 11]), ply + 1
    return None


def planted_verdict(opening: Opening, seed: int) -> Verdict:
    tries = (plant(opening, seed + 1000 * attempt) for attempt in range(20))
    game, number = next(filter(None, tries), (None, 0))
    return game and reviewed(game).judgements[number].verdict


def planted(options: argparse.Namespace) -> None:
    count = options.games or 50
    tasks = list(zip(balanced(SIZE, 2 * count), itertools.count()))
    results = filter(None, spread(planted_verdict, tasks, options.jobs))
    verdicts = list(itertools.islice(results, count))
    tally = ", ".join(f"{verdict} {verdicts.count(verdict)}" for verdict in Verdict)
    print(f"Verdicts on {len(verdicts)} planted moves: {tally}")


def stands(judgement: Judgement) -> bool:
    """Whether searches of ten times the review's longest also find a mistake or a blunder."""
    position, move = judgement.position, judgement.move
    analyst, nodes = Analyst(Engine()), 3 * TENFOLD
    reply = analyst.look(position.play(move), nodes)
    other = analyst.look(position, nodes, without=[move])
    best: Assessment = max(other, reply.before(move), key=lambda assessment: assessment.rank)
    return Judgement(position, move, best, reply).verdict in (Verdict.MISTAKE, Verdict.BLUNDER)


def blame(opening: Opening, seed: int, nodes: int) -> tuple[int, int, int]:
    review = reviewed(self_play(opening, 10, seed, nodes))
    own = [each for number, each in review.judgements.items() if number > len(opening)]
    blunders = [each for each in own if each.verdict is Verdict.BLUNDER]
    return len(own), len(blunders), sum(not stands(each) for each in blunders)


def unjust(options: argparse.Namespace) -> None:
    starts = balanced(SIZE, options.games or 20)
    tasks = [(start, seed, options.nodes) for seed, start in enumerate(starts)]
    moves, blamed, wrongly = map(sum, zip(*spread(blame, tasks, options.jobs), strict=True))
    print(f"Of {moves} full-strength moves, {blamed} were called blunders;")
    print(f"a tenfold search disagrees on {wrongly}.")


def lost_at(game: Game, given: int, nodes: int) -> int:
    """The move that the review names, or the end of the opening. It stops as soon as it knows."""
    review = Review(game, nodes, given + 1)
    for _ in review.work(Analyst(Engine())):
        if review.lost_at:
            break
    return review.lost_at or given


def lost(options: argparse.Namespace) -> None:
    """How often a search ten times as long names nearly the same move as the one that lost."""
    rng, gaps = Random(0), []
    for seed, start in enumerate(itertools.cycle(balanced(SIZE, 100))):
        levels = rng.choice(UNEQUAL)[:: rng.choice((1, -1))]
        black, white = (level_player(level, 2 * seed + n, 0) for n, level in enumerate(levels))
        game = play(Position(SIZE), start, black, white)
        outcome = game.position().outcome
        if outcome is None or outcome.winner is None:
            continue
        named, checked = (lost_at(game, len(start), n * options.review_nodes) for n in (1, 10))
        gaps.append(abs(named - checked))
        print(f"Levels {levels}, {len(game.moves)} moves: {named}, and {checked}", flush=True)
        if len(gaps) == (options.games or 100):
            break
    near = sum(gap <= 2 for gap in gaps)
    print(f"Of {len(gaps)} games, {gaps.count(0)} agree exactly, and {near} within two moves.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    figures = {"speed": speed, "planted": planted, "unjust": unjust, "lost": lost}
    parser.add_argument("figure", choices=figures)
    parser.add_argument("--games", type=int)
    parser.add_argument("--nodes", type=int, default=500_000, help="a full-strength move")
    parser.add_argument("--review-nodes", type=int, default=NODES, help="for `lost`")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    figures[options.figure](options)


if __name__ == "__main__":
    main()
