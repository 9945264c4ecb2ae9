"""Unpacks a file of games into arrays. It runs in workers, which need not load PyTorch."""

import functools
from pathlib import Path

import numpy as np

from parlour.gomoku.engine import weights
from training.labeller import Labeller, labellers, read_networks
from training.labels import targets
from training.planes import Planes
from training.records import Record, is_held_out, read_records

WALK_STEPS = 3

Arrays = tuple[np.ndarray, np.ndarray]


@functools.cache
def _labellers() -> list[Labeller]:
    return labellers(read_networks(Path(weights.FOLDER)), seed=0, table_mib=1)


def _games(file: Path) -> list[Record]:
    return [game for game in read_records(file.read_bytes()) if not is_held_out(game)]


def searched(file: Path, is_deep: bool) -> Arrays:
    """The positions that the games' searches labelled."""
    games = _games(file)
    planes = Planes(sum(game.labelled for game in games), seed=0)
    for game in games:
        planes.add_game(_labellers()[game.rule].search.moves, game, targets(game), is_deep)
    return planes.arrays()


def walks(file: Path, seed: int) -> Arrays:
    """Positions a few moves off the games, where the shipped policy leads."""
    games = _games(file)
    planes = Planes(WALK_STEPS * sum(game.labelled for game in games), seed)
    for game in games:
        search = _labellers()[game.rule].search
        planes.add_walks(search.moves, search.evaluation, game, WALK_STEPS)
    return planes.arrays()
