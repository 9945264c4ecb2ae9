"""Whole files as other programs write them: imitations of our own, and real ones where present."""

import csv
from pathlib import Path

import pytest

from parlour.gomoku.formats import read, read_all, write
from parlour.gomoku.rules import Colour, Point

OURS = Path(__file__).parent / "samples"


@pytest.fixture(params=["ours", "public"])
def samples(request):
    return OURS if request.param == "ours" else request.getfixturevalue("shared") / "samples"


def nodes_of(game):
    nodes = [game.root]
    for node in nodes:
        nodes += node.children
    return nodes[1:]


def test_every_game_has_its_size_moves_and_winner(samples):
    folder = samples / "games"
    with open(folder / "SOURCES.tsv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == len(list(folder.iterdir())) - 1
    for row in rows:
        games = [reading.game for reading in read_all(folder / row["file"])]
        outcomes = [game.position().outcome for game in games]
        winners = [str(each.winner).lower() if each else "none" for each in outcomes]
        assert all(str(game.size) in row["board_size"] for game in games), row
        assert ";".join(str(len(game.moves)) for game in games) == row["moves"].split()[0], row
        assert ";".join(winners) == row["winner_by_five"], row
        for game in games:
            back = read(write(game, "sgf").data).game
            assert [(n.move, n.comment) for n in nodes_of(back)] == [
                (n.move, n.comment) for n in nodes_of(game)
            ]


def test_the_libraries_are_read_whole(samples):
    public = ("renlib_vcf.lib", 741, 31), ("renlib_i7.lib", 2076, 262)
    for name, count, lines in [("openings.lib", 12, 5)] if samples is OURS else public:
        nodes = nodes_of(read(samples / "games" / name).game)
        assert (len(nodes), sum(not node.children for node in nodes)) == (count, lines)


def test_six_in_a_row_wins_a_freestyle_game(samples):
    name = "by_hand.psq" if samples is OURS else "piskvork_issue_freestyle.psq"
    game = read(samples / "games" / name).game
    outcome = game.position().play(Point(6 - 1, 20 - 9)).outcome
    assert (outcome.winner, len(outcome.line)) == (Colour.BLACK, 6)


def test_bsd_gomokus_saves_come_back_byte_for_byte(samples):
    paths = list((samples / "bsd-saves").iterdir())
    assert paths
    for path in paths:
        assert write(read(path).game, "bsd").data == path.read_bytes()
