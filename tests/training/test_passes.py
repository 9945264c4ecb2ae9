"""Fitting, and its hand-written gradients against PyTorch's. These need the `training` extra."""

from pathlib import Path

import pytest

from parlour.gomoku.engine.cells import cell_of
from parlour.gomoku.rules import Point, Position
from training.build import build
from training.records import Record, read_records
from training.selfplay import play_games

torch = pytest.importorskip("torch")


# Undecided positions, since a decided one teaches no risks.
@pytest.mark.parametrize("moves", ["h8i9j7i8g6g9", "b2c4d3b5e5"])
def test_the_losses_and_gradients_are_those_of_the_plain_network(moves):
    build()
    from training.samples import Samples

    from training import fit
    from training.model import Model, rows
    from training.reference import opinion

    model, position = Model.load(Path("training/shipped.pt")), Position.from_pos(moves, 15)
    tensors, stones = (model.lines, model.spatial, model.head), list(position.stones)
    model.parts["bias"].sub_(0.001)  # At exactly zero, a clamp has two gradients.
    choice, zeros = Point(stones[0].x, stones[0].y + 1), [0] * len(stones)
    cells = [cell_of(point) for point in (*stones, choice)]
    samples = Samples(1)
    fit.unpack(samples, iter([Record(0, 15, cells, [*zeros, cells[-1]], [*zeros, 0])]))
    for tensor in tensors:
        tensor.grad = torch.zeros_like(tensor)
    losses = samples.losses(torch.arange(1).numpy(), model, rows(), 0.5)  # A choice counts twice.
    by_hand = [tensor.grad for tensor in tensors]

    for tensor in tensors:
        tensor.requires_grad_()
    verdicts, logits, guesses = opinion(model, position)
    value, risks = verdicts[:1], verdicts[1:]
    excess = torch.cat([value, -value]).detach() - risks
    risk_loss = torch.maximum(0.88 * excess, -0.12 * excess).sum()
    offered = [point for point in logits if any(is_near(point, stone) for stone in stones)]
    value_loss = torch.nn.functional.binary_cross_entropy_with_logits(value, torch.tensor([0.5]))
    policy_loss, guess_loss = (
        torch.stack([rated[point] for point in offered]).logsumexp(0) - rated[choice]
        for rated in (logits, guesses)
    )
    expected = [loss.item() for loss in (value_loss, policy_loss, risk_loss)]
    assert losses == pytest.approx(expected, abs=1e-3)
    plain = torch.autograd.grad(value_loss + policy_loss + 0.15 * (risk_loss + guess_loss), tensors)
    # The risks' own weights come last, and are too small a part of the head to show in it.
    last = model.parts["risk"].numel() + len(risks)
    for ours, theirs in zip(
        [*by_hand, by_hand[-1][-last:]], [*plain, plain[-1][-last:]], strict=True
    ):
        assert (ours - theirs).norm() < 0.03 * theirs.norm()


def test_fitting_learns_from_nothing():
    build()
    from training import fit
    from training.model import Model

    torch.manual_seed(0)
    model, games = Model(), list(read_records(play_games({}, 40, 100, seed=1)))
    before = fit.held_out_losses(model, games)
    list(fit.fit(model, games, 200_000, 2e-3))
    for was, now in zip(before, fit.held_out_losses(model, games), strict=True):
        assert now < 0.95 * was


def test_a_forced_block_is_worth_what_follows_it():
    build()
    from training.fit import targets

    values = targets(Record(0, 15, [200, 201, 202], [200, 0, -202], [0, 900, 200]))
    assert values[2] == pytest.approx(0.731, abs=1e-3)
    assert values[1] == pytest.approx(1 - values[2])
    assert 0.5 < values[0] < values[2]


def is_near(point, stone):
    gaps = {abs(point.x - stone.x), abs(point.y - stone.y)}
    return max(gaps) <= 2 or gaps <= {0, 3}
