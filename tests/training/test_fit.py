"""Fitting and checkpoints. These need PyTorch, from the `training` extra."""

import zlib
from pathlib import Path

import numpy as np
import pytest

from parlour.gomoku.engine import upgrades, weights
from training.labeller import read_networks
from training.model import Model
from training.records import PATTERNS, read_records
from training.rows import ROW
from training.selfplay import play_games

pytest.importorskip("torch")


@pytest.mark.usefixtures("compiled")
def test_fitting_learns_from_nothing():
    from training.batches import held_out_losses
    from training.fit import fit

    model, games = Model.untrained(seed=0), list(read_records(play_games({}, 40, 100, seed=1)))
    before = held_out_losses(model, games)
    list(fit(model, games, 200_000, 2e-3))
    for was, now in zip(before, held_out_losses(model, games), strict=True):
        assert now < 0.95 * was


def test_the_committed_checkpoint_is_the_shipped_network(tmp_path):
    from training.checkpoint import load_model, save_model

    save_model(load_model(Path("training/shipped.pt")), tmp_path / "model.pt")
    load_model(tmp_path / "model.pt").export(tmp_path)
    exported = read_networks(tmp_path)
    for name, shipped in read_networks(Path(weights.FOLDER)).items():
        # The order in which floats are summed may tip a weight's rounding.
        assert np.abs(numbers(exported[name]) - numbers(shipped)).max() <= 1


def test_a_checkpoint_of_version_4_gives_the_network_that_it_gave_then(tmp_path):
    import torch

    from training.checkpoint import load_model

    # Only the head has changed its layout, so the rows are left out to keep the fixture small.
    old = Model.zeros()._replace(head=np.load(Path(__file__).with_name("version4_head.npy")))
    tensors = {name: torch.from_numpy(part) for name, part in old._asdict().items()}
    torch.save({"version": 4, **tensors}, tmp_path / "model.pt")
    load_model(tmp_path / "model.pt").export(tmp_path)
    then = Path("tests/gomoku/engine/version2/freestyle.net").read_bytes()
    expected = numbers(weights.pack(upgrades.from_version_2(zlib.decompress(then[16:]))))
    layers = len(expected) - len(PATTERNS[0].shapes) * 2 * ROW
    exported = numbers((tmp_path / "freestyle.net").read_bytes())
    assert exported[:layers].tolist() == expected[:layers].tolist()


def numbers(network):
    return np.frombuffer(zlib.decompress(network[16:]), "<i2").astype(int)
