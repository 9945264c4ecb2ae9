"""Make the puzzle set from quick games of the engine against itself.

    python scripts/mine_puzzles.py --seconds 300

Game N always goes the same way with the same engine, and the file records the next N, so a run can
be stopped and taken up again. Delete the file to start afresh. Every puzzle is proved here by the
engine; the tests prove a sample again from the rules.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from parlour.common.files import write_file
from parlour.gomoku.coach import puzzles
from parlour.gomoku.coach.levels import choose_move
from parlour.gomoku.coach.outlook import Outlook, Scout
from parlour.gomoku.coach.puzzles import Kind, Puzzle
from parlour.gomoku.coach.threats import five_points, shape, threat
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Point, Position, Rule

SIZE = 15
RULES = (Rule.FREESTYLE, Rule.RENJU)
PLAYERS = (2, 3, 4, 5, 6)  # Weak levels leave wins lying about, and make fuller boards.
STONES = range(10, 70)
LONG = 10
SPOTTING_NODES = 1_500
PROOF_NODES = 60_000
SAFE = 0.3  # The only defence must leave at least this chance.
# How many of each kind and length are wanted under each rule. The last length is LONG or more.
QUOTAS = {
    Kind.FOURS: {2: 25, 3: 50, 4: 50, 5: 40, 6: 30, 7: 20, 8: 15, 9: 10, LONG: 10},
    Kind.THREES: {3: 25, 4: 50, 5: 50, 6: 50, 7: 40, 8: 30, 9: 20, LONG: 20},
    Kind.DEFENCE: {0: 65},
}
NEXT_GAME = "# next game "


class Mine:
    def __init__(self, found: tuple[Puzzle, ...]) -> None:
        self.scout = Scout(Engine(hash_mib=4))
        self.player = Engine(hash_mib=1)
        self.found = {puzzle.id: puzzle for puzzle in found}
        self.counts = Counter(shelf(each.rule, each.kind, each.moves) for each in found)

    def wants(self, rule: Rule, kind: Kind, moves: int) -> bool:
        place = shelf(rule, kind, moves)
        return self.counts[place] < QUOTAS[kind].get(place[2], 0)

    def work(self, number: int) -> None:
        """Take at most one puzzle of each kind from a game, so that none gives another away."""
        self.scout.engine.clear()
        kinds = set(Kind)
        for position in self.game(number):
            for puzzle in self.puzzles_at(position, kinds):
                if puzzle.id not in self.found and self.wants(*shelf_of(puzzle)):
                    self.found[puzzle.id] = puzzle
                    self.counts[shelf(*shelf_of(puzzle))] += 1
                    kinds -= {Kind.DEFENCE} if puzzle.kind is Kind.DEFENCE else WINS
            if not kinds & WINS:
                return

    def game(self, number: int) -> Iterator[Position]:
        rng = Random(number)
        level, middle = rng.choice(PLAYERS), range(SIZE // 2 - 2, SIZE // 2 + 3)
        opening = rng.sample([Point(x, y) for x in middle for y in middle], 4)
        position = Position(SIZE, RULES[number % len(RULES)]).play(*opening)
        while not position.outcome and len(position.stones) < STONES.stop:
            if len(position.stones) in STONES:
                yield position
            position = position.play(choose_move(self.player, position, level, Limits(), rng).best)

    def puzzles_at(self, position: Position, kinds: set[Kind]) -> Iterator[Puzzle]:
        me, scout = position.to_move, self.scout
        if five_points(position, me) or five_points(position, me.other):
            return
        if win := scout.forced_win(position, SPOTTING_NODES, threes=False):
            kind = Kind.FOURS
        elif win := scout.forced_win(position, SPOTTING_NODES):
            kind = Kind.THREES
        else:
            if Kind.DEFENCE in kinds and self.wants(position.rule, Kind.DEFENCE, 0):
                yield from self.defence(position)
            return
        # The first win found is seldom the shortest, so the length is settled only if it may do.
        if any(self.wants(position.rule, kind, n) for n in range(win.moves // 2, win.moves + 1)):
            yield from self.win(position, kind, win)

    def win(self, position: Position, kind: Kind, known: Outlook) -> Iterator[Puzzle]:
        scout = self.scout
        win = scout.forced_win(position, PROOF_NODES, known.moves, threes=kind is Kind.THREES)
        if win is None or not self.wants(position.rule, kind, win.moves):
            return
        if kind is Kind.FOURS and scout.forced_win(position, PROOF_NODES, min(win.moves - 1, 4)):
            return  # Nobody would look for the long way round.
        line = scout.played_out(position, win).line
        if len(line) == win.plies and position.play(*line).outcome:
            puzzle = puzzles.from_win(position, line, win.moves)
            if puzzle.kind is kind:
                yield puzzle

    def defence(self, position: Position) -> Iterator[Puzzle]:
        scout, passed = self.scout, position.play(None)
        danger = scout.forced_win(passed, SPOTTING_NODES, 5)
        if danger is None or threat(position, position.to_move):
            return
        for nodes in (2 * SPOTTING_NODES, PROOF_NODES):
            lines = [*map(Outlook.of, scout.lines(position, Limits(nodes=nodes, lines=2)))]
            if len(lines) < 2 or not lines[1].lost or lines[0].chance < SAFE or lines[0].won:
                return
        move = lines[0].line[0]
        made = shape(position, move)
        if not (made and made.has_four) and not scout.forced_win(position.play(move), PROOF_NODES):
            yield Puzzle.of(position, Kind.DEFENCE, lines[1].moves, (move,))


WINS = {Kind.FOURS, Kind.THREES}


def shelf_of(puzzle: Puzzle) -> tuple[Rule, Kind, int]:
    return puzzle.rule, puzzle.kind, puzzle.moves


def shelf(rule: Rule, kind: Kind, moves: int) -> tuple[Rule, Kind, int]:
    return rule, kind, 0 if kind is Kind.DEFENCE else min(moves, LONG)


def save(path: Path, mine: Mine, next_game: int) -> None:
    ordered = sorted(mine.found.values(), key=lambda puzzle: (puzzle.rating, puzzle.id))
    head = [puzzles.HEADER, f"{NEXT_GAME}{next_game}", "# " + "\t".join(Puzzle._fields)]
    write_file(path, "\n".join([*head, *(puzzle.row for puzzle in ordered), ""]).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=300, help="CPU time to spend")
    parser.add_argument("--file", type=Path, default=puzzles.FILE)
    options = parser.parse_args()
    found, number = (), 0
    if options.file.exists():
        found = puzzles.read_puzzles(options.file)
        number = int(options.file.read_text().splitlines()[1].removeprefix(NEXT_GAME))
    mine = Mine(found)
    wanted = len(RULES) * sum(sum(lengths.values()) for lengths in QUOTAS.values())
    try:
        while len(mine.found) < wanted and time.process_time() < options.seconds:
            mine.work(number)
            number += 1
    finally:
        save(options.file, mine, number)
    print(f"{len(mine.found)} of {wanted} puzzles, from {number} games")
    for rule in RULES:
        for kind, lengths in QUOTAS.items():
            counts = " ".join(f"{n or 'any'}:{mine.counts[rule, kind, n]}" for n in lengths)
            print(f"{rule:<10}{kind:<8}{counts}")


if __name__ == "__main__":
    main()
