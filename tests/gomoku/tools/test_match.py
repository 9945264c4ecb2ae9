import json
import signal
import subprocess

import pytest
from support import Terminal, command_line, run
from support.mocks import assert_all_gone, eventually, mock
from support.pipes import PATIENCE

from parlour import cli
from parlour.gomoku import formats
from parlour.gomoku.rules import Position, Rule

PAIR = [mock("win"), mock("fill")]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book").write_text("e5\nd5\nd4\n")


def options(*more):
    return ["match", "--size", "9", "--openings", "book", "--grace", "60", *map(str, more)]


@pytest.fixture
def match(capsys):
    def play(*arguments, status=0):
        assert cli.main(options(*arguments)) == status
        return capsys.readouterr()

    return play


def test_the_report_of_a_match(match):
    out, err = match(mock("win"), mock("refuse"), "--games", 4, "-j", 2)
    assert "win against refuse: +4 =0 -0, 100.0%" in out
    assert "points: 0, 0, 0, 0, 2" in out
    assert "Forfeits (60 s of grace)" in out
    assert "game 3: refuse forfeits (refusal): ERROR only 20x20" in err


def test_each_side_is_charged_its_own_time_and_forfeits(match):
    out, _ = match(mock("slow", options="time=0.01"), mock("once"), "--games", 2, "--json")
    slow, once = json.loads(out)["engines"]
    assert slow["worst_time"] >= slow["mean_time"] >= 0.05
    assert (slow["moves"], slow["late_moves"], once["moves"]) == (3, 3, 2)
    assert (sum(slow["forfeits"].values()), once["forfeits"]["crash"]) == (0, 2)


def test_round_robin_and_gauntlet(match):
    engines = [mock("refuse"), mock("win"), mock("outside")]
    out, _ = match(*engines, "--games", 2)
    assert out.startswith("6 of 6 games")
    assert out.split("Elo against its opponents\n")[1].split()[:4] == ["win", "+4", "=0", "-0"]
    result = json.loads(match(*engines, "--games", 2, "--gauntlet", "--json").out)
    assert [(p["first"], p["second"]) for p in result["pairings"]] == [
        ("refuse", "win"),
        ("refuse", "outside"),
    ]


def test_games_are_paired_saved_and_logged(match, tmp_path):
    _, err = match(*PAIR, "--games", 8, "--sgf", "games.sgf", "--log", "log")
    games = [reading.game for reading in formats.read_all("games.sgf")]
    assert [game.black for game in games] == ["win", "fill"] * 4
    firsts = [game.moves[0] for game in games]
    assert firsts[::2] == firsts[1::2]
    assert len(set(firsts[:6])) == 3
    assert [game.result for game in games[:2]] == ["W+", "W+"]
    assert all(game.position().outcome for game in games)
    assert "8 win < START 9\n" in (tmp_path / "log").read_text()
    assert "the openings (3) ran out" in err


def test_sprt_stops_the_match_for_good(match):
    arguments = [*PAIR, "--sprt", "100,300", "--resume", "state", "--json"]
    result = json.loads(match(*arguments).out)
    assert result["sprt"]["accepted"] == "H0"
    assert result["games"] < 40
    assert json.loads(match(*arguments).out)["games"] == result["games"]


def test_resuming_plays_only_what_is_missing(match, tmp_path):
    match(*PAIR, "--games", 4, "--resume", "state")
    header, one, _, three, four = (tmp_path / "state").read_text().splitlines(keepends=True)
    (tmp_path / "state").write_text(header + one + three + four[:30])
    out, _ = match(*PAIR, "--games", 6, "--resume", "state", "--sgf", "games.sgf")
    entries = (tmp_path / "state").read_text().splitlines()[1:]
    assert [json.loads(entry)["game"] for entry in entries] == [1, 3, 2, 4, 5, 6]
    assert "points: 0, 0, 3, 0, 0" in out
    assert len(formats.read_all("games.sgf")) == 6


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":2', "state: written by a newer Parlour"),
        ("parlour-match", "diary", "state: not a match's resume file"),
        ('"size":9', '"size":15', "differs from this one in: size"),
        ('"opening":"', '"opening":"a1', "state:2: its match had other openings"),
        ('"game":2', '"game":1', "state:3: not a game of this match"),
        ('"game":2', '"game":9', "state:3: game 9 is beyond"),
    ],
)
def test_a_resume_file_that_does_not_fit_is_left_alone(match, tmp_path, old, new, message):
    match(*PAIR, "--games", 2, "--resume", "state")
    (state := tmp_path / "state").write_text(text := state.read_text().replace(old, new))
    assert message in match(*PAIR, "--games", 2, "--resume", "state", status=1).err
    assert state.read_text() == text


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["sh"], 2, "two engines or more"),
        ([*PAIR, "--games", 3], 2, "must be even"),
        ([*PAIR, "--sprt", "5,0"], 2, "is not ELO0,ELO1"),
        ([*PAIR, "sh", "--sprt", "0,5"], 2, "compares two engines"),
        ([*PAIR, "--sgf", "a", "--log", "a"], 2, "a file each"),
        ([*PAIR, "--sgf", "no/such"], 1, "no/such: cannot write"),
    ],
)
def test_bad_options(match, arguments, status, message):
    assert message in match(*arguments, status=status).err


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_match_leaves_no_process(tmp_path, match, how):
    (pids := tmp_path / "pids").mkdir()
    arguments = [mock("stay", pids), mock("mute", pids), "--startup", 300, "--resume", "state"]
    with subprocess.Popen(
        command_line("parlour", *options(*arguments)),
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as referee:
        eventually(lambda: len(list(pids.iterdir())) == 2)
        assert "another match is using it" in match(*arguments, status=1).err
        referee.send_signal(how)
        out, _ = referee.communicate(timeout=PATIENCE)
    assert out.startswith(b"0 of 20 games") == (how != signal.SIGKILL)
    assert_all_gone(pids)


def test_a_terminal_shows_a_bar():
    with Terminal("parlour", *options(mock("win"), mock("slow"), "--games", 4)) as terminal:
        assert terminal.wait() == 0
        assert "░ 0/4".encode() in terminal.output
        assert terminal.text.startswith("4 of 4 games")


@pytest.mark.parametrize("board", [[], ["--size", "15", "--rule", "renju"]])
def test_our_own_programs_play_each_other(board):
    engines = ["pbrain-parlour nodes=200", "gomoku -b --time 0.005"]
    done = run("parlour", "match", *engines, *board, "--games", 2, "--grace", 60, "--json")
    assert (json.loads(done.stdout)["games"], done.stderr) == (2, "")


def test_making_openings(match):
    lines = match("--make-openings", 3, "--rule", "caro", "--nodes", 300).out.split()
    assert len({Position.from_pos(line, 9, Rule.CARO) for line in lines}) == 3
