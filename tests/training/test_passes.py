"""The hand-written passes and the engine's integers, against the plain network in NumPy."""

import numpy as np
import pytest

from parlour.gomoku.engine import weights
from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.cells import cell_of, load
from parlour.gomoku.engine.constants import NAT, SCORE_SCALE
from parlour.gomoku.engine.evaluation import Evaluation
from parlour.gomoku.rules import Point, Position, Rule
from training.labels import chance
from training.model import Model
from training.records import PATTERNS, RULES, Effort, Record
from training.reference import opinion

# Each has threats but no open three, so that every point near a stone is a move. They differ in
# rule, in the side to move, and in how near the edge they are.
POSITIONS = [
    Position.from_pos("f6g7h5g6e4e7", 11),
    Position.from_pos("b2c4d3b5e5c2f3", 9, Rule.RENJU),
]
SCORE = 60
# As passes.h has them.
RISK_TAIL, RISK_SHARE, GUESS_SHARE = 0.12, 0.15, 0.15
STEP = 1e-7  # So small that the weights seldom cross a clamp's corner.


@pytest.fixture(scope="module")
def model():
    """Every weight is random, so that no two cells tie and no part of the network is idle."""
    model, rng = Model.untrained(seed=0), np.random.default_rng(1)
    for array in model:
        array += rng.normal(0, 0.02, array.shape)
    model.constrain()
    model.parts["bias"][:] -= 0.001  # At exactly zero, a clamp has two gradients.
    # One risk is too high and the other too low, so both sides of their loss are checked.
    model.parts["risk_bias"][:] = 1, -1
    return model


def groups(model):
    """Each kind of weight apart, since a small one's error would be lost among the rest."""
    names = ["along", "signal", "gate", "barren gate"]
    spatial = dict(zip(names, np.split(model.spatial, len(names), axis=1), strict=True))
    return {"lines": model.lines, **spatial, **model.parts}


def is_near(point, stone):
    gaps = {abs(point.x - stone.x), abs(point.y - stone.y)}
    return max(gaps) <= 2 or gaps <= {0, 3}


def choice_in(position):
    first = next(iter(position.stones))
    return Point(first.x - 1, first.y + 1 if position.rule is Rule.RENJU else first.y)


def plain_losses(model, position, fixed_value):
    """The losses of the value, the policy, the risks and the guess.

    The risks learn from the value's error but must not change it, so they are given it fixed.
    """
    value, risks, logits, guesses = opinion(model, position)
    offered = [point for point in logits if any(is_near(point, at) for at in position.stones)]
    policy_loss, guess_loss = (
        np.logaddexp.reduce([rated[point] for point in offered]) - rated[choice_in(position)]
        for rated in (logits, guesses)
    )
    fall = fixed_value - SCORE / SCORE_SCALE
    excess = np.array([fall, -fall]) - risks
    risk_loss = np.maximum((1 - RISK_TAIL) * excess, -RISK_TAIL * excess).sum()
    value_loss = np.logaddexp(0, value) - chance(SCORE) * value
    return np.array([value_loss, policy_loss, risk_loss, guess_loss])


def by_hand(model, position):
    """The losses and the gradients that passes.h gives for one position."""
    from training.samples import Samples

    from training.batches import unpack

    cells = [cell_of(point) for point in (*position.stones, choice_in(position))]
    record = Record(
        rule=RULES.index(position.rule),
        size=position.size,
        moves=cells,
        efforts=[Effort.NONE] * len(position.stones) + [Effort.FULL],
        choices=cells,
        scores=[SCORE] * len(cells),
    )
    samples, gradients = Samples(1), Model.zeros()
    unpack(samples, iter([record]))
    # A full search's choice counts twice, so this gives the policy's loss a weight of 1.
    return samples.losses(np.arange(1), model, gradients, policy_share=0.5), gradients


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("position", POSITIONS, ids=lambda position: position.rule)
def test_the_losses_and_gradients_are_those_of_the_plain_network(model, position):
    losses, gradients = by_hand(model, position)
    precise = Model(*(array.astype(np.float64) for array in model))
    value = opinion(precise, position).value
    before = plain_losses(precise, position, value)
    assert losses == pytest.approx(before[:3], abs=1e-4)

    # A small step in a random direction must change the loss by what the gradient predicts.
    rng, shares = np.random.default_rng(2), [1, 1, RISK_SHARE, GUESS_SHARE]
    for name, array in groups(precise).items():
        gradient, kept = groups(gradients)[name], array.copy()
        for _ in range(2):
            direction = rng.normal(size=array.shape)
            array[:] = kept + STEP * direction
            slope = (plain_losses(precise, position, value) - before) @ shares / STEP
            error = abs(slope - (gradient * direction).sum())
            assert error < 0.02 * np.linalg.norm(gradient), name
        array[:] = kept


def test_an_exported_network_gives_the_plain_networks_numbers(model, tmp_path):
    model.export(tmp_path)
    for position in POSITIONS:
        patterns = PATTERNS[RULES.index(position.rule)]
        board = Board(patterns, 0)
        evaluation = Evaluation(board, weights.read_network(str(tmp_path), position.rule, patterns))
        load(board, position)
        value, risks, logits, _ = opinion(model, position)
        scores = [evaluation.score(), evaluation.fall, evaluation.rise]
        assert scores == pytest.approx(np.array([value, *risks]) * SCORE_SCALE, abs=3)
        near = [point for point in logits if any(is_near(point, at) for at in position.stones)]
        errors = [evaluation.rating(cell_of(point)) / NAT - logits[point] for point in near]
        assert np.std(errors) < 0.1 * np.std([logits[point] for point in near])
