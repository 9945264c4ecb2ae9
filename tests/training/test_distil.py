"""The teacher and the network in PyTorch, on the CPU. These need the `training` extra."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from parlour.gomoku.engine import weights
from parlour.gomoku.engine.cells import point_of
from parlour.gomoku.rules import Point, Position
from training.labeller import read_networks
from training.model import Model
from training.records import RULES, read_records
from training.reference import opinion
from training.selfplay import play_games

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "0000.games"
    path.write_bytes(play_games(read_networks(Path(weights.FOLDER)), 24, 200, seed=3))
    return path


@pytest.fixture(scope="module")
def shipped():
    from training.checkpoint import load_model

    return load_model(Path("training/shipped.pt"))


def searched(file):
    from training.distil import unpacking
    from training.distil.positions import Positions

    torch.manual_seed(0)
    torch.set_num_threads(1)
    return Positions.from_arrays(*unpacking.searched(file, is_deep=True), "cpu")


def opinions(model, positions):
    from training.distil.cells import Tables
    from training.distil.student import Pass, Room

    room = Room(300 * positions.size, 60 * positions.size, positions.size)
    return Pass(Model(*map(torch.tensor, model)), Tables(), positions, room).opinions()


def stones_of(points):
    """The stones of a row of bytes, and the last of them."""
    from training.distil import grid

    stones = {
        Point(index % grid.SIDE, index // grid.SIDE): byte
        for index, byte in enumerate(points.tolist())
        if grid.VACANT < byte < grid.OFFERED and byte != grid.BEYOND
    }
    return frozenset(stones), next(at for at, byte in stones.items() if byte == grid.LAST_MOVE)


def test_the_network_in_pytorch_gives_the_plain_networks_numbers(file, shipped):
    from training.distil.grid import SIDE

    played = {}
    for game in read_records(file.read_bytes()):
        moves = [*map(point_of, game.moves)]
        for ply in range(1, len(moves)):
            played[frozenset(moves[:ply]), moves[ply - 1]] = game, moves[:ply]
    everything = searched(file)
    picks = torch.cat([(everything.rule == rule).nonzero()[9::40, 0][:3] for rule in range(4)])
    positions = everything.picked(picks)
    assert len(set(positions.rule.tolist())) > 2
    ours = opinions(shipped, positions)
    for number, points in enumerate(positions.points):
        game, moves = played[stones_of(points)]
        position = Position(game.size, RULES[game.rule]).play(*moves)
        value, risks, logits, _ = opinion(shipped, position)
        assert ours.verdicts[number].tolist() == pytest.approx([value, *risks], abs=1e-3)
        for move, logit in zip(ours.close_moves[number].tolist(), ours.logits[number], strict=True):
            if logit > -1000:
                assert logit == pytest.approx(logits[Point(move % SIDE, move // SIDE)], abs=1e-3)


def test_walks_leave_the_games_and_depend_only_on_the_seed(file):
    from training.distil import unpacking
    from training.distil.grid import OFFERED

    def boards(points):
        return {board.tobytes() for board in np.where(points >= OFFERED, 0, points)}

    played = boards(unpacking.searched(file, is_deep=True)[0])
    first, again, other = (boards(unpacking.walks(file, seed)[0]) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first - played) > 0.9 * len(first) > len(played)


def test_the_teacher_sees_a_turned_board_alike(file, shipped, monkeypatch):
    from training.distil import teacher
    from training.distil.grid import SIDE

    def turned(planes):
        return planes.unflatten(1, (SIDE, SIDE)).rot90(1, (1, 2)).flatten(1, 2).contiguous()

    # It must study every cell, or a tie could leave out different ones.
    monkeypatch.setattr(teacher, "STUDIED", SIDE * SIDE)
    positions, network = searched(file).drawn(3), teacher.Teacher(shipped)
    for output in (network.heads.value, network.heads.policy):
        output.reset_parameters()
    values, logits = network(positions)
    turned_values, turned_logits = network(positions._replace(points=turned(positions.points)))
    assert torch.allclose(values, turned_values, atol=1e-4)
    assert not torch.allclose(values[0], values[1], atol=1e-3)
    is_move = turned(positions.points) >= 8
    assert torch.allclose(turned(logits)[is_move], turned_logits[is_move], atol=1e-4)


def test_a_teacher_learns_and_passes_it_on(file, shipped, monkeypatch):
    from training.distil import learning, teaching
    from training.distil.teacher import Teacher

    for module in (teaching, learning):
        monkeypatch.setattr(module, "BATCH", 16)
        monkeypatch.setattr(module, "WARM_UP", 2)
    monkeypatch.setattr(learning, "SPARE_ROOM", 2)  # Batches this small differ widely.
    monkeypatch.setattr("training.optimiser.TURN_EVERY", 2000)
    games, teacher = searched(file).drawn(16), Teacher(shipped)
    games.source[:] = 3  # That of the labels which a teacher gives.
    before = teaching.losses(teacher, games)
    list(teaching.fit(teacher, games, steps=25))
    after = teaching.losses(teacher, games)
    assert (after < 0.95 * before).all()

    taught, model = teaching.labelled(teacher, games), Model.untrained(seed=0)
    surprises = -(games.chances() * (taught.chances() + 1e-9).log()).sum(1)
    policy_loss = teaching.weighted_mean(surprises, games.policy_weight)
    assert float(policy_loss) == pytest.approx(after[1].item(), abs=0.05)

    def error():
        return (opinions(model, taught).verdicts[:, 0].sigmoid() - taught.value).square().mean()

    before = error()
    list(learning.fit(model, taught, taught, steps=80, rate=1e-3))
    assert error() < before / 2


def distil(*arguments):
    command = [sys.executable, "-m", "training.distil", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_command_makes_a_network_and_goes_on_from_what_it_has(tmp_path):
    (tmp_path / "0000.games").write_bytes(play_games({}, 2, 100, seed=1))
    (tmp_path / "0001.games").write_bytes(play_games({}, 0, 100, seed=1))  # It holds no game.
    options = ["--games", tmp_path, "--device", "cpu", "--jobs", 1, "--walks", 1]
    options += ["--teacher-steps", 0, "--steps", 0, "--pairs", 1, "--match-nodes", 100]
    first = distil(tmp_path, *options)
    assert first.returncode == 0, first.stderr
    assert len(read_networks(tmp_path)) == len(RULES)
    (tmp_path / "model.pt").unlink()
    teacher = (tmp_path / "teacher.pt").stat().st_mtime_ns
    assert distil(tmp_path, *options).returncode == 0
    assert (tmp_path / "model.pt").exists()
    assert (tmp_path / "teacher.pt").stat().st_mtime_ns == teacher


def test_a_folder_without_games_is_named(tmp_path):
    result = distil(tmp_path / "new", "--games", tmp_path)
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1
    assert f"{tmp_path}: no games" in result.stderr


def test_files_that_hold_no_games_are_named(tmp_path):
    (tmp_path / "0000.games").write_bytes(play_games({}, 0, 100, seed=1))
    result = distil(tmp_path, "--games", tmp_path, "--device", "cpu", "--jobs", 1)
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1
    assert "no position to learn from" in result.stderr


def test_a_teacher_with_nothing_to_label_says_so_and_is_kept(tmp_path):
    (tmp_path / "0000.games").write_bytes(play_games({}, 2, 100, seed=1))
    options = ["--games", tmp_path, "--device", "cpu", "--jobs", 1, "--teacher-steps", 0]
    result = distil(tmp_path, *options, "--walks", 0)
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1
    assert "no position to label" in result.stderr
    assert (tmp_path / "teacher.pt").exists()
