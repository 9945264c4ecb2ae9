"""The engine's tables against the plain rules."""

import csv
import functools
import random

import pytest
from support.boards import scattered, set_up
from support.fouls import FOULS

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.cells import cell_of, load
from parlour.gomoku.engine.constants import MAKES_FIVE, MAKES_FOUR, MAKES_WIN
from parlour.gomoku.engine.patterns import Patterns
from parlour.gomoku.rules import Colour, Point, Rule
from parlour.gomoku.rules.points import DIRECTIONS

patterns = functools.cache(Patterns)


def board_of(position):
    board = Board(patterns(position.rule), 0)
    load(board, position)
    return board


def threats(board, position):
    points = position.empty_points()
    return {p: [board.threat_at(cell_of(p), colour) for colour in Colour] for p in points}


def along(position, point):
    near = (
        Point(point.x + k * dx, point.y + k * dy) for dx, dy in DIRECTIONS for k in range(-5, 6)
    )
    return [other for other in near if position.contains(other) and other not in position.stones]


@pytest.mark.parametrize("rule", Rule)
def test_fives_and_fouls_are_those_of_the_rules(rule):
    rng, fives, fouls = random.Random(1), 0, 0
    for _ in range(40):
        position = scattered(rng, rng.choice([5, 9, 15, 22]), rule, 60, black_share=0.72)
        board = board_of(position)
        for point, made in threats(board, position).items():
            for colour in Colour:
                assert (made[colour] == MAKES_FIVE) == bool(position.five(point, colour))
            assert board.is_foul(cell_of(point)) == bool(position.foul(point)), (position, point)
            fives += MAKES_FIVE in made
            fouls += board.is_foul(cell_of(point))
    assert fives > 20
    assert fouls > 50 or rule is not Rule.RENJU


@pytest.mark.parametrize("rule", Rule)
def test_a_four_threatens_five_and_a_winning_four_cannot_be_blocked(rule):
    rng, winning = random.Random(2), 0
    for _ in range(30):
        position = scattered(rng, 11, rule, 34, black_share=0.65)
        made = threats(board_of(position), position)
        if any(MAKES_FIVE in both for both in made.values()):
            continue
        for point, (threat, _) in made.items():
            after = position.play(point)
            if after.outcome:
                continue
            ends = [end for end in along(after, point) if after.five(end, Colour.BLACK)]
            assert bool(ends) == (threat >= MAKES_FOUR), (position, point)
            if threat == MAKES_WIN:
                winning += 1
                for reply in map(after.play, along(after, point)):
                    assert any(
                        reply.five(end, Colour.BLACK) for end in ends if end not in reply.stones
                    )
    assert winning > 5


@pytest.mark.parametrize("rule", Rule)
def test_playing_and_undoing_match_a_fresh_board(rule):
    rng = random.Random(3)
    positions = [scattered(rng, 9, rule, 10)]
    board = board_of(positions[0])
    for _ in range(150):
        point = rng.choice(list(positions[-1].empty_points()))
        if len(positions) > 1 and (rng.random() < 0.35 or positions[-1].play(point).outcome):
            positions.pop()
            board.undo()
        else:
            positions.append(positions[-1].play(point))
            board.play(cell_of(point))
        fresh = board_of(positions[-1])
        assert board.key == fresh.key
        assert threats(board, positions[-1]) == threats(fresh, positions[-1])


@pytest.mark.parametrize(("black", "white", "point", "foul"), FOULS.values(), ids=FOULS)
def test_each_kind_of_foul_is_judged(black, white, point, foul):
    board = board_of(set_up(Rule.RENJU, black, white))
    assert board.is_foul(cell_of(Point.from_pos(point))) == bool(foul)


def test_published_fouls_are_judged_as_the_rules_judge_them(shared):
    with open(shared / "samples" / "fouls.tsv", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        position, point = (
            set_up(Rule.RENJU, row["black"], row["white"]),
            Point.from_pos(row["point"]),
        )
        assert board_of(position).is_foul(cell_of(point)) == bool(position.foul(point)), row["case"]
