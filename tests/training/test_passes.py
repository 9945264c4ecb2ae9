"""The hand-written gradients against PyTorch's. These need the `training` extra."""

from pathlib import Path

import pytest

from parlour.gomoku.engine.cells import cell_of
from parlour.gomoku.rules import Point, Position
from training.build import build
from training.records import Record

torch = pytest.importorskip("torch")


@pytest.mark.parametrize("moves", ["h8i9j7k9g6g9", "b2c4d3b5e5"])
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
    losses = samples.losses(torch.arange(1).numpy(), model, rows(), 1.0)
    by_hand = [tensor.grad for tensor in tensors]

    for tensor in tensors:
        tensor.requires_grad_()
    verdicts, logits = opinion(model, position)
    value, risks = verdicts[:1], verdicts[1:]
    excess = torch.cat([value, -value]).detach() - risks
    risk_loss = torch.maximum(0.88 * excess, -0.12 * excess).sum()
    offered = [point for point in logits if any(is_near(point, stone) for stone in stones)]
    value_loss = torch.nn.functional.binary_cross_entropy_with_logits(value, torch.tensor([0.5]))
    policy_loss = torch.stack([logits[point] for point in offered]).logsumexp(0) - logits[choice]
    expected = [loss.item() for loss in (value_loss, policy_loss, risk_loss)]
    assert losses == pytest.approx(expected, abs=1e-3)
    plain = torch.autograd.grad(value_loss + policy_loss + 0.15 * risk_loss, tensors)
    # The risks' own weights come last, and are too small a part of the head to show in it.
    last = model.parts["risk"].numel() + len(risks)
    for ours, theirs in zip(
        [*by_hand, by_hand[-1][-last:]], [*plain, plain[-1][-last:]], strict=True
    ):
        assert (ours - theirs).norm() < 0.03 * theirs.norm()


def is_near(point, stone):
    gaps = {abs(point.x - stone.x), abs(point.y - stone.y)}
    return max(gaps) <= 2 or gaps <= {0, 3}
