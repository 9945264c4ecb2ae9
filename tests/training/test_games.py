"""Training's games run on any Executor, and only the caller touches the disk."""

from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from parlour.gomoku.engine import weights
from parlour.gomoku.engine.cells import point_of
from parlour.gomoku.rules import Position
from training.__main__ import is_admitted, self_play
from training.records import RULES, read_records
from training.selfplay import play_games, read_networks

SHIPPED = read_networks(Path(weights.FOLDER))


def test_games_are_legal_and_depend_only_on_their_arguments():
    data = play_games(SHIPPED, 3, 100, seed=1)
    assert data == play_games(SHIPPED, 3, 100, seed=1) != play_games(SHIPPED, 3, 100, seed=2)
    records = list(read_records(data))
    assert len(records) == 3
    assert b"".join(record.to_bytes() for record in records) == data
    for record in records:
        end = Position(record.size, RULES[record.rule]).play(*map(point_of, record.moves))
        assert len(end.stones) == len(record.choices) == len(record.scores)


def test_games_mix_full_and_quick_searches_and_mostly_play_the_choice():
    records = list(read_records(play_games(SHIPPED, 20, 200, seed=1)))
    pairs = [pair for game in records for pair in zip(game.moves, game.choices, strict=True)]
    full, quick = (sum(choice * sign > 0 for _, choice in pairs) for sign in (1, -1))
    explored = sum(abs(choice) not in (0, move) for move, choice in pairs)
    assert 0 < explored < full < quick / 2


def test_a_stopped_run_plays_only_the_games_that_are_missing(tmp_path):
    options = Namespace(folder=tmp_path, games=102, nodes=100, seed=0)
    (tmp_path / "01").mkdir()
    (tmp_path / "01" / "0000.games").write_bytes(b"")
    with ThreadPoolExecutor(1) as pool:
        self_play(pool, options, 1, SHIPPED)
    files = sorted(tmp_path.glob("01/*"))
    assert [len(list(read_records(file.read_bytes()))) for file in files] == [0, 2]


def test_the_network_is_admitted_over_the_patterns(tmp_path):
    (tmp_path / "01").mkdir()
    for name, data in SHIPPED.items():
        (tmp_path / "01" / name).write_bytes(data)
    with ThreadPoolExecutor(1) as pool:
        assert is_admitted(pool, Namespace(folder=tmp_path, pairs=4, nodes=300, seed=0), 1, {})
