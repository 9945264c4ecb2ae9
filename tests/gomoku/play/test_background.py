import io
import re
import subprocess

import pytest
from support import command_line, run

from parlour.gomoku.cli import main
from parlour.gomoku.rules import Position, Rule
from parlour.gomoku.rules.points import parse_label

FAST = ("--nodes", "300", "--hash", "1", "--seed", "1")
POINT = re.compile(r"[A-HJ-T](1\d|[1-9])")
ALMOST_FIVE = "K10\nA1\nL10\nA2\nM10\nA3\nN10\nJ10\n"


@pytest.fixture
def gomoku(monkeypatch, capsys):
    def play(text, *options):
        data = text if isinstance(text, bytes) else text.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        status = main(["-b", *FAST, *map(str, options)])
        out, err = capsys.readouterr()
        return status, out.splitlines(), err

    return play


def test_each_move_is_flushed_while_the_input_is_still_open():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command_line("gomoku", "-b", *FAST), bufsize=0, **pipes) as game:
        for line in (b"black\n", b"A1\n"):
            game.stdin.write(line)
            assert POINT.fullmatch(game.stdout.readline().decode().strip())
        assert game.communicate(b"quit\n")[0] == b""
    assert game.returncode == 0


def test_it_imports_no_screen_and_touches_no_file(home):
    done = run("gomoku", "-b", *FAST, input="white\nK10\n", env={"PYTHONPROFILEIMPORTTIME": 1})
    assert POINT.fullmatch(done.stdout.strip())
    assert "parlour.gomoku.play.background" in done.stderr
    assert not re.search(r"\b(textual|rich|sqlite3|numpy|platformdirs)\b", done.stderr)
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("", 0),
        ("white\n", 0),
        ("black", 1),
        ("white\nK10", 1),
        ("\ufeff\r\n WHITE \r\n\r\n  k10\t\r\n", 1),
        ("white\rK10\r", 1),
        ("black\nResign\nnonsense\n", 1),
        ("white\nquit\nK10\n", 0),
    ],
)
def test_untidy_input_and_every_way_of_ending_exit_0(gomoku, text, moves):
    status, out, err = gomoku(text)
    assert (status, len(out), err) == (0, moves, "")
    assert all(map(POINT.fullmatch, out))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("red\n", ":1: 'red' is not a colour"),
        ("white\n\nI5\n", ":3: I5 is off the board"),
        ("white\nK20\n", "off the board"),
        ("white\nK10\nK10\n", "K10 is already taken"),
        ("white\nsave\n", "not a point"),
        (b"white\n\xff\x1b[2J\n", "not a point"),
        ("white\n" + "K" * 9000, "too long"),
    ],
)
def test_bad_input_exits_1_with_one_line(gomoku, text, cause):
    status, _, err = gomoku(text)
    assert (status, err.count("\n")) == (1, 1)
    assert err.startswith("gomoku: standard input:")
    assert cause in err
    assert "\x1b" not in err


def test_with_a_file_the_colour_is_still_its_own_and_a_win_ends_the_game(gomoku, tmp_path):
    (save := tmp_path / "save").write_text(ALMOST_FIVE)
    assert gomoku("black\nnever read\n", save) == (0, ["O10"], "")
    assert gomoku("white\nT19\n", save) == (0, ["O10"], "")


def test_when_the_only_block_is_a_foul_it_plays_elsewhere(gomoku, tmp_path):
    (save := tmp_path / "save").write_text("h8g6f6g5f7g4h7g3g2a1")
    status, (move,), _ = gomoku("black\n", "--rule", "renju", "--size", 15, save)
    assert status == 0
    assert not Position.from_pos(save.read_text() + move, 15, Rule.RENJU).outcome


def test_with_c_it_prints_a_whole_game_and_a_seed_repeats_it(gomoku):
    status, out, _ = gomoku("black\n", "-c", "--size", 9)
    assert status == 0
    assert Position(9).play(*(parse_label(move, 9) for move in out)).outcome
    assert gomoku("black\n", "-c", "--size", 9)[1] == out


def test_with_u_it_reads_both_sides_and_prints_nothing(gomoku):
    assert gomoku(f"black\n{ALMOST_FIVE}O10\nnever read\n", "-u") == (0, [], "")


def test_each_d_adds_detail_on_standard_error(gomoku):
    logs = [gomoku("white\nK10\n", flag) for flag in ("-d", "-dd", "-ddd")]
    assert [len(out) for _, out, _ in logs] == [1, 1, 1]
    moves, depths, roots = (err for _, _, err in logs)
    assert re.fullmatch(r"1\. Black K10: .*\n2\. White .* nodes, .*\n", moves)
    assert re.search(r"^  depth 1: score .*, line \w", depths, re.MULTILINE)
    assert "root" not in depths
    assert roots.count("  root ") >= 8


def test_a_debug_file_takes_the_log_and_implies_one_d(gomoku, tmp_path):
    assert gomoku("black\n", "-D", tmp_path / "log")[2] == ""
    assert (tmp_path / "log").read_text().startswith("1. Black ")
