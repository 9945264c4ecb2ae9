"""Make the easy puzzles by taking stones away from positions of the main set.

    python scripts/thin_puzzles.py

Each position along a solution is tried for each theme. Stones go, the farthest from the key move
first, for as long as the idea still works. A few near ones stay, so that the position could come
from a game. Puzzles already in the file stay, with their names; this only fills it up.
"""

import argparse
import time
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from random import Random

from parlour.common.files import write_file
from parlour.gomoku.coach import puzzles
from parlour.gomoku.coach.puzzles import Kind, Puzzle
from parlour.gomoku.coach.themes import Theme
from parlour.gomoku.coach.threats import Shape, five_points, near_stones, shape
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Colour, Point, Position, Rule
from parlour.gomoku.rules.points import by_colour

EACH = 60
MOST_STONES = 15
MOST_SPARE = 1  # Pairs of stones that the proof does not need.
MOST_DEFENCES = 3
MOST_A_SOURCE = 2
PROOF_NODES = 50_000
EDGE = 2
FIRST_BLOWS = {
    Shape.OPEN_FOUR: Theme.OPEN_THREE,
    Shape.FOUR_THREE: Theme.FOUR_THREE,
    Shape.DOUBLE_THREE: Theme.DOUBLE_THREE,
}
RATINGS = {
    Theme.OPEN_THREE: 300,
    Theme.DEFENCE: 260,
    Theme.FOUR_THREE: 480,
    Theme.DOUBLE_THREE: 520,
    Theme.FOUL_TRAP: 560,
}
ENGINE = Engine(hash_mib=1)


def rebuilt(position: Position, rule: Rule, without: Collection[Point] = ()) -> Position:
    black, white = by_colour({p: it for p, it in position.stones.items() if p not in without})
    return Position(position.size, rule, black=black, white=white, to_move=position.to_move)


def won_line(position: Position, moves: int, first: Point | None = None) -> tuple[Point, ...]:
    line = ENGINE.prove(position, Limits(depth=moves, moves=first and [first]))
    return line.moves if line else ()


def shows(position: Position, theme: Theme, key: Point) -> bool:
    """Whether the key move shows the theme, and nothing wins sooner."""
    me = position.to_move
    if position.outcome or (five_points(position, me.other) and theme is not Theme.DEFENCE):
        return False
    if theme is Theme.DEFENCE:
        return bool(won_line(position.play(None), 3)) and not won_line(position, 3)
    moves = 2 if theme in (Theme.OPEN_THREE, Theme.FOUL_TRAP) else 3
    if won_line(position, moves - 1) or not won_line(position, moves, key):
        return False
    if theme is Theme.FOUL_TRAP:
        return not won_line(rebuilt(position, Rule.FREESTYLE), 3)
    return FIRST_BLOWS.get(shape(position, key)) is theme


def thinned(position: Position, theme: Theme, key: Point, spare: int) -> Position | None:
    """As few stones as the idea needs and some spare pairs, in the numbers that a game gives."""

    def distance(point: Point) -> int:
        return (point.x - key.x) ** 2 + (point.y - key.y) ** 2

    def strip(position: Position, least: list[int]) -> Position:
        for point in sorted(position.stones, key=distance, reverse=True):
            colour = position.stones[point]
            if len(by_colour(position.stones)[colour]) > least[colour]:
                fewer = rebuilt(position, position.rule, [point])
                same = shape(fewer, key, maker) is made
                position = fewer if same and shows(fewer, theme, key) else position
        return position

    maker = position.to_move.other if theme is Theme.DEFENCE else position.to_move
    made = shape(position, key, maker)
    reach = 7 if theme is Theme.FOUL_TRAP else 4
    far = [p for p in position.stones if max(abs(p.x - key.x), abs(p.y - key.y)) > reach]
    position = rebuilt(position, position.rule, far)
    if not shows(position, theme, key):
        return None
    lead = int(position.to_move is Colour.WHITE)
    black, white = map(len, by_colour(strip(position, [0, 0]).stones))
    white = max(black - lead, white) + spare
    thin = strip(position, [white + lead, white])
    fair = [*map(len, by_colour(thin.stones))] == [white + lead, white]
    return thin if fair and len(thin.stones) <= MOST_STONES else None


def defence(position: Position) -> Puzzle | None:
    """Every move but a few must lose quickly, and those few to no run of threats at all."""
    if len(blocks := five_points(position, position.to_move.other)) > 1:
        return None
    holding, slowest = [], 1
    near = near_stones(position)  # The moves that hold are among these, so they come first.
    for move in blocks or [*near, *sorted(set(position.empty_points()) - set(near))]:
        if line := won_line(position.play(move), 4):
            slowest = max(slowest, (len(line) + 1) // 2)
            continue
        holding.append(move)
        made = shape(position, move)
        if len(holding) > MOST_DEFENCES or (made and made.has_four):
            return None
    for move in holding:
        if ENGINE.prove(position.play(move), Limits(nodes=PROOF_NODES)):
            return None
    return Puzzle.of(position, Kind.DEFENCE, slowest, tuple(holding)) if holding else None


def made_of(position: Position, theme: Theme, key: Point) -> Puzzle | None:
    if theme is Theme.DEFENCE:
        puzzle = defence(position)
    else:
        line = won_line(position, 3, key)
        puzzle = puzzles.from_win(position, line, (len(line) + 1) // 2)
    if puzzle is None:
        return None
    hard = 90 * (puzzle.moves - 1) if theme is Theme.DEFENCE else 0
    rating = RATINGS[theme] + 18 * max(0, len(position.stones) - 6) + hard
    return puzzle._replace(theme=theme, rating=rating)


def candidates(source: Puzzle) -> Iterator[tuple[Position, Theme, Point]]:
    position = source.position
    for move in source.line:
        plain = rebuilt(position, Rule.FREESTYLE)
        if position.rule is Rule.RENJU and position.to_move is Colour.WHITE:
            blocks = five_points(position.play(move), Colour.WHITE)
            if len(blocks) == 1 and position.play(move).foul(blocks[0]):
                yield position, Theme.FOUL_TRAP, move
        if theme := FIRST_BLOWS.get(shape(plain, move)):
            yield plain, theme, move
            # One move sooner, the other side could still have stopped it.
            yield plain.play(None), Theme.DEFENCE, move
        elif move in five_points(plain, plain.to_move.other) and (move.x + move.y) % 16 == 0:
            yield plain, Theme.DEFENCE, move  # There are many more of these than are wanted.
        position = position.play(move)


def outline(position: Position) -> str:
    """A name that ignores where on the board the stones lie."""
    left, bottom = (min(axis) for axis in zip(*position.stones, strict=True))
    black, white = by_colour(
        {Point(x - left, y - bottom): c for (x, y), c in position.stones.items()}
    )
    return puzzles.fingerprint(Position(black=black, white=white, to_move=position.to_move))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=300, help="CPU time to spend")
    parser.add_argument("--file", type=Path, default=puzzles.EASY_FILE)
    options = parser.parse_args()
    found = list(puzzles.read_puzzles(options.file)) if options.file.exists() else []
    counts = Counter(puzzle.theme for puzzle in found)
    seen = {outline(puzzle.position) for puzzle in (*found, *puzzles.built_in())}
    sources = [puzzle for puzzle in puzzles.built_in() if puzzle.kind is not Kind.DEFENCE]
    Random(0).shuffle(sources)
    for source in sources:
        if time.process_time() > options.seconds:
            break
        wanted = {theme for theme in Theme if counts[theme] < EACH}
        if not wanted - (set() if source.rule is Rule.RENJU else {Theme.FOUL_TRAP}):
            continue
        taken: set[Theme] = set()
        for position, theme, key in candidates(source):
            inland = all(EDGE <= axis < position.size - EDGE for axis in key)
            if theme not in wanted - taken or len(taken) == MOST_A_SOURCE:
                continue
            if not (inland or theme is Theme.FOUL_TRAP):
                continue
            thin = thinned(position, theme, key, counts[theme] % (MOST_SPARE + 1))
            if thin and outline(thin) not in seen and (puzzle := made_of(thin, theme, key)):
                found.append(puzzle)
                seen.add(outline(thin))
                counts[theme] += 1
                taken.add(theme)
    found.sort(key=lambda puzzle: (puzzle.rating, puzzle.id))
    rows = [puzzles.HEADER, "# " + "\t".join(Puzzle._fields), *(each.row for each in found), ""]
    write_file(options.file, "\n".join(rows).encode())
    print(*(f"{theme}: {counts[theme]}" for theme in Theme), sep="\n")


if __name__ == "__main__":
    main()
