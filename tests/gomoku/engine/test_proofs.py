"""A win that the engine calls proven must beat a defender who tries every legal move."""

import csv
import random

import pytest
from support.boards import scattered, set_up

from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Colour, Point, Rule
from parlour.gomoku.rules.points import DIRECTIONS


class Examiner:
    """Judges by the plain rules alone. The engine is asked only for the attacker's moves."""

    def __init__(self):
        self.engine = Engine(hash_mib=1)

    def wins(self, position, plies, move=None):
        if plies < 1 or position.outcome:
            return False
        if move is None:
            line = self.engine.prove(position, Limits(depth=(plies + 1) // 2))
            # Asked for one line, the search may stop at a longer win.
            line = line or self.engine.analyse(position, Limits(depth=plies + 8, lines=8)).lines[0]
            move = line.moves[0]
        return self.loses(position.play(move), plies - 1, move)

    def loses(self, position, plies, last):
        attacker = position.to_move.other
        if position.outcome:
            return position.outcome.winner is attacker
        near = (
            Point(last.x + k * dx, last.y + k * dy) for dx, dy in DIRECTIONS for k in range(-4, 5)
        )
        free = [
            point for point in near if position.contains(point) and point not in position.stones
        ]
        fives = [point for point in free if position.five(point, attacker)]
        for reply in position.empty_points():
            after = position.play(reply)
            if after.outcome:
                won = after.outcome.winner is attacker
            else:
                five = any(point != reply and after.five(point, attacker) for point in fives)
                won = plies >= 2 and (five or self.wins(after, plies - 1))
            if not won:
                return False
        return True


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("door", ["analyse", "prove"])
def test_no_defence_refutes_a_proof(rule, door):
    engine, examiner, lengths = Engine(hash_mib=1), Examiner(), []
    rng = random.Random(6)
    for position in (scattered(rng, 8, rule, rng.randint(22, 44)) for _ in range(600)):
        if door == "analyse":
            line = engine.analyse(position, Limits(nodes=1500)).lines[0]
        else:
            line = engine.prove(position, Limits(nodes=1500))
        if line and 5 <= (line.win_in or 0) <= 9 and lengths.count(line.win_in) < 2:
            assert examiner.wins(position, line.win_in, line.moves[0]), position
            assert position.play(*line.moves).outcome.winner is position.to_move
            lengths.append(line.win_in)
        if len(lengths) == 4:
            return
    pytest.fail(f"too few proofs to examine: {lengths}")


def test_the_examiner_rejects_a_three_that_can_be_blocked():
    position = set_up(Rule.FREESTYLE, "d4 e4", "a1 a8", size=8)
    assert not Examiner().wins(position, 5, Point.from_pos("c4"))


def test_a_proven_loss_has_no_way_out():
    position = set_up(Rule.FREESTYLE, "a1 h1 a8 h8 a5", "c4 d4 e4 d6 e6 f6", size=8)
    analysis = Engine().analyse(position, Limits(depth=6))
    assert analysis.win_in == -4
    assert Examiner().loses(position, 4, Point.from_pos("f6"))


def test_white_wins_by_forcing_a_foul():
    position = set_up(Rule.RENJU, "g8 i8 h7 h9 c13", "d12 e11 f10", Colour.WHITE)
    line = Engine().analyse(position, Limits(depth=4)).lines[0]
    assert (line.moves[0].pos, line.win_in) == ("g9", 3)


def test_in_caro_closing_one_end_answers_a_four_with_two_fives():
    position = set_up(Rule.CARO, "e8 f8 g8 h8", "j8 a1 a3", Colour.WHITE)
    analysis = Engine().analyse(position, Limits(depth=4))
    assert (analysis.best.pos, analysis.win_in) == ("d8", None)


def test_a_bounded_proof_is_the_shortest():
    position = set_up(Rule.FREESTYLE, "h8 i8 j9 j10", "a1 a3 o1 o3")
    engine = Engine()
    assert engine.prove(position, Limits(depth=2)) is None
    assert engine.prove(position, Limits(depth=9)).win_in == 5
    assert engine.prove(position, Limits(), threes=False) is None


def test_published_chains_of_fours_are_found(shared):
    with open(shared / "samples" / "puzzles.tsv", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["kind"] == "VCF"]
    assert rows
    for row in rows:
        attacker = Colour[row["attacker"].upper()]
        position = set_up(Rule.RENJU, row["black"], row["white"], attacker)
        line = Engine().prove(position, Limits(nodes=1_000_000), threes=False)
        assert position.play(*line.moves).outcome.winner is attacker
