"""The parts of training that need no PyTorch."""

from parlour.gomoku.engine.cells import point_of
from parlour.gomoku.rules import Position
from training.match import network_pair, score
from training.selfplay import RULES, read_records, write_games


def test_self_play_writes_legal_games_that_a_seed_repeats(tmp_path):
    first, second = tmp_path / "first.games", tmp_path / "second.games"
    for path in (first, second):
        write_games(path, True, games=4, nodes=100, seed=5)
    assert first.read_bytes() == second.read_bytes()
    records = list(read_records(first))
    ends = [Position(r.size, RULES[r.rule]).play(*map(point_of, r.moves)) for r in records]
    assert len(ends) == 4 and any(end.outcome for end in ends)


def test_the_network_outplays_the_patterns_that_first_taught_it():
    assert score([network_pair(True, False, 300, seed) for seed in range(6)]) > 0.7
