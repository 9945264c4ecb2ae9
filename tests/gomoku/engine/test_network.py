"""The integer network: its files, its kernels and its incremental sums."""

import json
import random
import shutil
from pathlib import Path

import pytest
from support.boards import played

from parlour.common.errors import ParlourError
from parlour.gomoku.arena import openings
from parlour.gomoku.coach.threats import five_points
from parlour.gomoku.engine import Engine, Limits, weights
from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.cells import cell_of, load
from parlour.gomoku.engine.constants import NAT, USUAL_RISK
from parlour.gomoku.engine.evaluation import Evaluation
from parlour.gomoku.engine.network import kernel_names
from parlour.gomoku.engine.patterns import Patterns
from parlour.gomoku.rules import Point, Position, Rule
from parlour.gomoku.rules.points import transform


class Judge:
    def __init__(self, rule, network=True, folder=weights.FOLDER):
        patterns = Patterns(rule)
        self.board = Board(patterns, 0)
        loaded = weights.read_network(folder, rule, patterns) if network else None
        self.evaluation = Evaluation(self.board, loaded)

    def opinion(self, points):
        return self.evaluation.score(), [self.evaluation.rating(cell_of(p)) for p in points]

    def risks(self):
        return [self.evaluation.fall, self.evaluation.rise]

    def afresh(self, position, points):
        load(self.board, position)
        return self.opinion(points)


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("network", [True, False])
def test_incremental_sums_equal_fresh_ones(rule, network):
    rng, running, fresh = random.Random(5), Judge(rule, network), Judge(rule, network)
    positions = [Position.from_pos("e5f6", 11, rule)]
    running.afresh(positions[0], [])
    for _ in range(300):
        point = rng.choice(list(positions[-1].empty_points()))
        if len(positions) > 1 and (rng.random() < 0.4 or positions[-1].play(point).outcome):
            positions.pop()
            running.board.undo()
        else:
            positions.append(positions[-1].play(point))
            running.board.play(cell_of(point))
        if rng.random() < 0.3:
            points = list(positions[-1].empty_points())[::7]
            assert running.opinion(points) == fresh.afresh(positions[-1], points)


@pytest.mark.parametrize("kernel", kernel_names()[:-1])
@pytest.mark.parametrize("rule", Rule)
def test_every_kernel_gives_the_portable_numbers(kernel, rule, monkeypatch):
    monkeypatch.setenv("PARLOUR_KERNEL", kernel)
    fast = Judge(rule)
    monkeypatch.setenv("PARLOUR_KERNEL", "portable")
    portable = Judge(rule)
    for position in played(1, 15, rule):
        points = list(position.empty_points())
        assert fast.afresh(position, points) == portable.afresh(position, points)
        assert fast.risks() == portable.risks()


def test_the_integers_follow_the_trained_network():
    """trained.json holds the floating-point network's answers, written with the weights."""
    cases = json.loads(Path(__file__).with_name("trained.json").read_text())
    judges = {rule: Judge(rule) for rule in Rule}
    value_errors, risk_errors, policy_errors = [], [], []
    for case in cases:
        position = Position.from_pos(case["moves"], case["size"], Rule(case["rule"]))
        points = map(Point.from_pos, case["logits"])
        score, ratings = judges[position.rule].afresh(position, points)
        value_errors.append(abs(score - case["score"]))
        risks = zip(judges[position.rule].risks(), case["risks"], strict=True)
        risk_errors += [abs(ours - trained) for ours, trained in risks]
        pairs = zip(ratings, case["logits"].values(), strict=True)
        # Only differences between a position's logits mean anything.
        errors = [rating / NAT - logit for rating, logit in pairs]
        policy_errors += [abs(error - errors[0]) for error in errors[1:]]
    assert sum(value_errors) / len(value_errors) < 12
    assert sum(risk_errors) / len(risk_errors) < 12
    assert sum(policy_errors) / len(policy_errors) < 0.1


@pytest.mark.parametrize("version", ["version1", "version2"])
def test_an_earlier_network_gives_the_numbers_that_it_gave_then(version):
    folder = Path(__file__).with_name(version)
    judge = Judge(Rule.FREESTYLE, folder=folder)
    for case in json.loads((folder / "answers.json").read_text()):
        position = Position.from_pos(case["moves"], case["size"])
        opinion = judge.afresh(position, map(Point.from_pos, case["ratings"]))
        assert opinion == (case["score"], list(case["ratings"].values()))
        assert judge.risks() == case.get("risks", [USUAL_RISK] * 2)
    assert Engine(network=folder).analyse(position, Limits(depth=4)).best


def test_a_search_moves_the_score_further_where_the_risks_are_higher():
    judge, engine, cases = Judge(Rule.FREESTYLE), Engine(hash_mib=1), []
    for opening in openings.built_in(19, Rule.FREESTYLE)[:50]:
        position = Position(19).play(*opening)
        for _ in range(40):
            score, _ = judge.afresh(position, [])
            line = engine.analyse(position, Limits(nodes=1000)).lines[0]
            if abs(line.score) > 600:
                break
            # The network is never asked about a position with a four to block.
            if not five_points(position, position.to_move.other):
                cases.append((sum(judge.risks()), abs(line.score - score)))
            position = position.play(line.moves[0])
    moved = [distance for _, distance in sorted(cases)]
    third = len(moved) // 3
    assert sum(moved[-third:]) > 1.5 * sum(moved[:third]) > 0


def test_the_score_does_not_depend_on_the_size_of_the_board():
    judge, moves = Judge(Rule.FREESTYLE), "h8i9h9h7i8g9"
    assert len({judge.afresh(Position.from_pos(moves, size), [])[0] for size in (19, 22)}) == 1


def test_all_eight_symmetries_score_alike():
    judge, position = Judge(Rule.FREESTYLE), played(2, 19, Rule.FREESTYLE)[12]
    turned = [[transform(point, 19, way) for point in position.stones] for way in range(8)]
    assert len({judge.afresh(Position(19).play(*moves), [])[0] for moves in turned}) == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:], "wrong checksum"),
        (lambda data: data[:-1], "wrong checksum"),
        (lambda data: b"", "not a Parlour network"),
        (lambda data: data[:8] + b"\x09" + data[9:], "format 9 is unknown"),
        (lambda data: weights.pack(b"short"), "another shape"),
    ],
)
def test_a_damaged_file_is_a_clear_error(tmp_path, damage, cause):
    file = Path(shutil.copy(Path(weights.FOLDER, "freestyle.net"), tmp_path))
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(ParlourError, match=f"freestyle.net: .*{cause}"):
        Engine(network=tmp_path).analyse(Position(), Limits(depth=1))


def test_an_unknown_kernel_is_a_clear_error(monkeypatch):
    monkeypatch.setenv("PARLOUR_KERNEL", "abacus")
    with pytest.raises(ParlourError, match=r"choose from .*portable"):
        Engine().analyse(Position(), Limits(depth=1))


def test_the_weights_fit_in_sixteen_mib():
    assert 0 < sum(file.stat().st_size for file in Path(weights.FOLDER).iterdir()) <= 16 << 20
