"""Fitting and checkpoints. These need PyTorch, from the `training` extra."""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest

from parlour.gomoku.engine import weights
from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.cells import cell_of, load
from parlour.gomoku.engine.evaluation import Evaluation
from parlour.gomoku.rules import Point, Position, Rule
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


def test_a_checkpoint_of_version_4_gives_the_numbers_that_it_gave_then(tmp_path):
    import torch

    from training.checkpoint import load_model

    # Its rows are left out to keep the fixture small, and come from the network that it gave.
    empty, head = Model.zeros(), np.load(Path(__file__).with_name("version4_head.npy"))
    arrays = {"lines": empty.lines, "spatial": empty.spatial[:, :48], "head": head}
    tensors = {name: torch.tensor(array) for name, array in arrays.items()}
    torch.save({"version": 4, **tensors}, tmp_path / "model.pt")
    load_model(tmp_path / "model.pt").export(tmp_path)
    then, file = Path("tests/gomoku/engine/version2"), tmp_path / "freestyle.net"
    rows = len(PATTERNS[0].shapes) * 2 * ROW
    old_rows = numbers((then / file.name).read_bytes())[-rows:]
    layers = numbers(file.read_bytes())[:-rows]
    file.write_bytes(weights.pack(np.concatenate([layers, old_rows]).astype("<i2").tobytes()))
    board = Board(PATTERNS[0], 0)
    evaluation = Evaluation(board, weights.read_network(str(tmp_path), Rule.FREESTYLE, PATTERNS[0]))
    for case in json.loads((then / "answers.json").read_text()):
        load(board, Position.from_pos(case["moves"], case["size"]))
        assert evaluation.score() == case["score"]
        assert [evaluation.fall, evaluation.rise] == case["risks"]
        for point, rating in case["ratings"].items():
            assert evaluation.rating(cell_of(Point.from_pos(point))) == rating


def numbers(network):
    return np.frombuffer(zlib.decompress(network[16:]), "<i2").astype(int)
