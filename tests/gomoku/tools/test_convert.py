import pytest
from support import run


def convert(*arguments, **options):
    return run("parlour", "convert", *arguments, **options)


def test_the_game_goes_to_standard_output_and_the_losses_to_standard_error():
    games = "(;PB[a];B[hh]LB[aa:x];W[ig])(;B[aa])"
    done = convert("-", "--to", "pos", input=games)
    assert (done.returncode, done.stdout) == (0, "h8i9\n")
    assert done.stderr.splitlines() == [
        "parlour convert: standard input: this is the first of 2 games; --game N picks another",
        "parlour convert: dropped: the players' names, labels and marks",
    ]
    assert convert("-", "--to", "pos", "--game", 2, input=games).stdout == "a15\n"


def test_the_output_files_name_can_give_the_format(tmp_path):
    done = convert("--pos", "j10i9", "--size", 19, "--rule", "renju", "-o", tmp_path / "a.sgf")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    done = convert(tmp_path / "a.sgf", "--to", "bsd")
    assert done.stdout == "K10\nJ9\n"
    assert "renju" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--to sgf", 2, "either a game file or --pos"),
        ("--pos h8", 2, "give --to"),
        ("missing --to sgf", 1, "missing: no such file"),
        ("bad --to sgf -o bad", 1, "bad:2: move 2, K10, is already taken"),
        ("bad --to sgf --encoding klingon", 2, "unknown encoding"),
        ("--pos h8z9 --to sgf", 1, "--pos: 'z9' is off the 15x15 board"),
        ("--pos h8 --to sgf -o nowhere/a", 1, "nowhere/a: cannot write"),
    ],
)
def test_bad_input_gets_one_line_and_harms_nothing(tmp_path, arguments, status, message):
    (tmp_path / "bad").write_text("K10\nK10\n")
    done = convert(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert message in done.stderr
    assert (tmp_path / "bad").read_text() == "K10\nK10\n"


def test_a_bsd_save_loads_no_other_formats_code():
    script = "import sys, parlour.gomoku.formats as f; f.read(b'K10'); print(*sys.modules)"
    modules = {name.rpartition(".")[2] for name in run("python", "-c", script).stdout.split()}
    assert "bsd" in modules
    assert not modules & {"sgf", "psq", "renlib", "playok", "textual", "chardet"}
