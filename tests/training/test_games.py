"""Training's games run on any Executor, and only the caller touches the disk."""

from argparse import Namespace
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from parlour.gomoku.arena.openings import built_in
from parlour.gomoku.engine import weights
from parlour.gomoku.engine.cells import point_of
from parlour.gomoku.rules import Position, Rule
from parlour.gomoku.rules.points import parse_pos, transform
from training import selfplay
from training.__main__ import is_admitted, latest_games, relabel, self_play
from training.labeller import read_networks
from training.records import RULES, Effort, read_records
from training.selfplay import play_games

SHIPPED = read_networks(Path(weights.FOLDER))


def first_labelled(record):
    return next(ply for ply, effort in enumerate([*record.efforts, Effort.FULL]) if effort)


def games_of(data):
    """The games among some records, each with the side lines that follow it."""
    games = []
    for record in read_records(data):
        if games and record.moves[:2] == games[-1][0].moves[:2]:
            games[-1][1].append(record)
        else:
            games.append((record, []))
    return games


def test_games_are_legal_and_depend_only_on_their_arguments():
    data = play_games(SHIPPED, 3, 100, seed=1)
    assert data == play_games(SHIPPED, 3, 100, seed=1) != play_games(SHIPPED, 3, 100, seed=2)
    records = list(read_records(data))
    assert len(games_of(data)) == 3
    assert b"".join(record.to_bytes() for record in records) == data
    for record in records:
        end = Position(record.size, RULES[record.rule]).play(*map(point_of, record.moves))
        assert len(end.stones) == len(record.choices) == len(record.scores)


def test_games_mix_full_and_quick_searches_and_mostly_play_the_choice():
    records = list(read_records(play_games(SHIPPED, 20, 200, seed=1)))
    pairs = [pair for game in records for pair in zip(game.moves, game.choices, strict=True)]
    efforts = Counter(effort for game in records for effort in game.efforts)
    explored = sum(choice not in (0, move) for move, choice in pairs)
    assert 0 < explored < efforts[Effort.FULL] < efforts[Effort.QUICK] / 2


def test_side_lines_are_short_and_most_start_from_a_position_that_the_game_never_had():
    games = games_of(play_games(SHIPPED, 10, 400, seed=1))
    lines = [(game, line, first_labelled(line)) for game, lines in games for line in lines]
    assert all(line.labelled <= selfplay.SIDE_LENGTH for _, line, _ in lines)
    new = sum(line.moves[:start] != game.moves[:start] for game, line, start in lines)
    assert new > len(lines) / 2 > 5


def test_no_game_starts_from_a_built_in_opening_however_it_is_turned(monkeypatch):
    other = parse_pos("a1o15h8")
    turned = [transform(stone, 15, 3) for stone in built_in(15, Rule.RENJU)[0]]
    any_lead = 10_000
    monkeypatch.setattr(selfplay, "choose_board", lambda _: (Rule.FREESTYLE, 15))
    monkeypatch.setattr(selfplay, "scattered", lambda *_: [(turned, any_lead), (other, any_lead)])
    record = next(read_records(play_games(SHIPPED, 1, 100, seed=1)))
    assert [point_of(cell) for cell in record.moves[:3]] == other


def test_a_stopped_run_plays_only_the_games_that_are_missing(tmp_path):
    options = Namespace(folder=tmp_path, games=102, nodes=100, seed=0)
    (tmp_path / "01").mkdir()
    (tmp_path / "01" / "0000.games").write_bytes(b"")
    with ThreadPoolExecutor(1) as pool:
        self_play(pool, options, 1, SHIPPED)
    files = sorted(tmp_path.glob("01/*"))
    assert [len(games_of(file.read_bytes())) for file in files] == [0, 2]


def test_a_stopped_run_relabels_only_the_rest_and_learns_from_the_deep_labels(tmp_path):
    options = Namespace(folder=tmp_path, deep_share=0.2, deep_nodes=500, window=1)
    (tmp_path / "01").mkdir()
    for name in ("0000.games", "0000.deep", "0001.games"):
        (tmp_path / "01" / name).write_bytes(play_games(SHIPPED, 1, 100, seed=1))
    with ThreadPoolExecutor(1) as pool:
        relabel(pool, options, 1, SHIPPED)
    deep = [Effort.DEEP in game.efforts for game in latest_games(options, 1)]
    assert not any(deep[: len(deep) // 2])
    assert any(deep[len(deep) // 2 :])


def test_the_network_is_admitted_over_the_patterns(tmp_path):
    (tmp_path / "01").mkdir()
    for name, data in SHIPPED.items():
        (tmp_path / "01" / name).write_bytes(data)
    with ThreadPoolExecutor(1) as pool:
        options = Namespace(folder=tmp_path, pairs=4, match_nodes=300, seed=0)
        assert is_admitted(pool, options, 1, {})
