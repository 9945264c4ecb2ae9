import csv
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from renju.check_forbid import get_foul_type
from support.fouls import FOULS

from parlour.common.errors import ParlourError
from parlour.gomoku.rules import Colour, Foul, Game, IllegalMoveError, Point, Position, Rule
from parlour.gomoku.rules.points import label, parse_label, parse_pos, transform

BLACK, WHITE = Colour
at = Point.from_pos


def board(black, white="", rule=Rule.RENJU, to_move=BLACK, size=15):
    return Position(size, rule, black=parse_pos(black), white=parse_pos(white), to_move=to_move)


def winner(position):
    return position.outcome and position.outcome.winner


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("size", [5, 15, 19, 22])
@pytest.mark.parametrize("colour", Colour)
def test_five_wins_along_every_edge_and_diagonal_and_four_does_not(rule, size, colour):
    for symmetry in range(8):
        for dy in (0, 1):
            row = [transform(Point(step, step * dy), size, symmetry) for step in range(5)]
            last = row.pop(symmetry % 5)
            four = Position(size, rule, to_move=colour, **{colour.name.lower(): row})
            assert four.outcome is None
            outcome = four.play(last).outcome
            assert (outcome.winner, set(outcome.line)) == (colour, {*row, last})


@pytest.mark.parametrize(
    ("rule", "by_black", "by_white"),
    [
        (Rule.FREESTYLE, BLACK, WHITE),
        (Rule.STANDARD, None, None),
        (Rule.RENJU, WHITE, WHITE),
        (Rule.CARO, None, None),
    ],
)
def test_who_wins_by_six_in_a_row(rule, by_black, by_white):
    stones = "c8 d8 e8 g8 h8"
    assert winner(board(stones, "", rule).play(at("f8"))) is by_black
    assert winner(board("", stones, rule, WHITE).play(at("f8"))) is by_white


@pytest.mark.parametrize("rule", Rule)
def test_a_five_wins_though_the_stone_also_makes_six(rule):
    assert winner(board("c8 d8 e8 g8 h8 f4 f5 f6 f7", "", rule).play(at("f8"))) is BLACK


@pytest.mark.parametrize(
    ("black", "white", "wins"),
    [("c8 d8 f8 g8", "b8 h8", False), ("c8 d8 f8 g8", "b8 i8", True), ("a8 b8 c8 d8", "f8", True)],
)
def test_in_caro_only_stones_at_both_ends_spoil_a_five(black, white, wins):
    assert bool(board(black, white, Rule.CARO).play(at("e8")).outcome) is wins
    assert board(black, white, Rule.STANDARD).play(at("e8")).outcome


def test_a_row_does_not_wrap_round_the_edge():
    assert board("m1 n1 o1 a2", rule=Rule.FREESTYLE).play(at("b2")).outcome is None


@pytest.mark.parametrize("size", [5, 19])
def test_only_a_full_board_draws(size):
    points = list(Position(size).empty_points())
    black = [p for p in points if (p.x // 2 + p.y) % 2 == 0]
    white = [p for p in points if p not in black]
    nearly = Position(size, black=black[1:], white=white)
    assert nearly.outcome is None
    assert nearly.play(black[0]).outcome == (None, (), None)


def test_a_five_on_the_last_empty_point_wins():
    black = "a1 b1 c1 d1 a2 c2 b3 d3 b4 e4 a5 c5"
    white = "b2 d2 e2 a3 c3 e3 a4 c4 d4 b5 d5 e5"
    assert winner(board(black, white, Rule.FREESTYLE, size=5).play(at("e1"))) is BLACK


@pytest.mark.parametrize("size", [-1, 4, 23])
def test_other_sizes_are_refused(size):
    with pytest.raises(ParlourError, match="5 to 22"):
        Position(size)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [("h8h8", "H8 is already taken"), ("p1", "off the"), ("h8a1i8a2j8a3k8a4l8a5", "the end")],
)
def test_illegal_moves_are_refused(moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Position.from_pos(moves)


def test_playing_and_passing_leave_the_old_position_alone():
    before = Position.from_pos("h8")
    after = before.play(None, at("i9"))
    assert (dict(before.stones), before.to_move) == ({at("h8"): BLACK}, WHITE)
    assert (after.stones[at("i9")], after.to_move) == (BLACK, WHITE)


def test_positions_are_equal_whatever_the_order_of_moves():
    assert len({Position.from_pos("h8i9j10"), Position.from_pos("j10i9h8")}) == 1
    assert Position.from_pos("h8") != Position.from_pos("h8").play(None)
    assert Position.from_pos("h8") != Position.from_pos("h8", rule=Rule.RENJU)


@pytest.mark.parametrize(("black", "white", "point", "foul"), FOULS.values(), ids=FOULS)
def test_fouls_in_every_symmetry(black, white, point, foul):
    for symmetry in range(8):
        stones = [[transform(p, 15, symmetry) for p in parse_pos(s)] for s in (black, white, point)]
        position = Position(15, Rule.RENJU, black=stones[0], white=stones[1])
        assert position.foul(stones[2][0]) is foul


def test_a_foul_loses_and_binds_only_black_in_renju():
    threes, centre = "g8 h7 h9 i8", at("h8")
    assert board(threes).forbidden_points() == [centre]
    assert board(threes).play(centre).outcome == (WHITE, (), Foul.DOUBLE_THREE)
    assert board(threes, to_move=WHITE).forbidden_points() == []
    assert board("", threes, to_move=WHITE).play(centre).outcome is None
    for rule in (Rule.FREESTYLE, Rule.STANDARD, Rule.CARO):
        assert board(threes, rule=rule).play(centre).outcome is None


def test_the_only_block_can_be_a_foul():
    position = Position.from_pos("h8g6f6g5f7g4h7g3g2a1", rule=Rule.RENJU)
    assert [p for p in position.empty_points() if position.five(p, WHITE)] == [at("g7")]
    assert position.foul(at("g7"))


def test_public_foul_cases(shared):
    with open(shared / "samples/fouls.tsv", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) > 40
    for row in rows:
        # The disputed rows come from a program that departs from the RIF text.
        forbidden = (row["expected_for_black"] == "forbidden") != ("DISPUTED" in row.values())
        assert bool(board(row["black"], row["white"]).foul(at(row["point"]))) is forbidden, row


def test_fouls_agree_with_the_renju_package():
    rng, seen = random.Random(5), Counter()
    theirs = [None, Foul.DOUBLE_THREE, Foul.DOUBLE_FOUR, Foul.OVERLINE]
    for _ in range(150):
        left, bottom = rng.choices([0, 3, 6], k=2)
        area = [Point(left + x, bottom + y) for x in range(9) for y in range(9)]
        rng.shuffle(area)
        blacks, whites = rng.randint(10, 28), rng.randint(0, 10)
        position = Position(15, Rule.RENJU, black=area[:blacks], white=area[blacks:][:whites])
        grid = [[position.stones.get((x, y), -1) + 1 for y in range(15)] for x in range(15)]
        for point in area[blacks + whites :]:
            foul, expected = position.foul(point), theirs[get_foul_type(grid, *point)]
            # A move can be several fouls at once, and either name is right.
            assert bool(foul) is bool(expected), (position, point.pos)
            seen[foul, expected] += 1
    assert all(seen[foul, foul] >= 20 for foul in theirs), seen


@given(st.integers(5, 22).flatmap(lambda n: st.tuples(st.just(n), *[st.integers(0, n - 1)] * 2)))
def test_labels_and_pos_name_each_point(case):
    size, point = case[0], Point(*case[1:])
    assert parse_label(label(point, size), size) == at(point.pos) == point


def test_only_the_19x19_board_skips_i():
    assert [label(Point(8, 8), size) for size in (15, 19, 20)] == ["I9", "J9", "I9"]
    with pytest.raises(ParlourError, match="without I"):
        parse_label("I9", 19)


def test_a_game_keeps_variations_behind_its_main_line():
    game = Game(Position(), parse_pos("h8 i9 j10"))
    aside = game.root.add_line(parse_pos("h8 h9"))
    assert game.moves == parse_pos("h8 i9 j10")
    assert len(game.root.children) == 1
    assert game.position(aside) == Position.from_pos("h8h9")
