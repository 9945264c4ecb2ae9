import io
import json
import os
import re

import pytest
from support import Terminal, run

from parlour import cli as parlour
from parlour.hangman import cli, uhm


@pytest.fixture
def call(capsys, monkeypatch):
    """Runs a command's main in this process, and returns its status, output and errors."""

    def call(command, *arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{it}\n" for it in typed)))
        return command.main(list(arguments)), *capsys.readouterr()

    return call


def test_uhm_on_pipes():
    done = run("uhm", "-w", "cafe\u0301", "-d", "absent", input=b"a\n\n\xff\nab\nA\nx\nE\nc\nf\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Word: _ _ _ _\nTurns left: 7\n> ")
    assert "Word: _ a _ é\n" in done.stdout and "\x1b" not in done.stdout
    assert re.findall(r"Turns left: (\d)", done.stdout) == list("777777666")
    assert done.stdout.endswith('You win! The word was "café".\n')


def test_uhm_clears_a_terminal_first():
    with Terminal("uhm", "-w", "привет") as terminal:
        terminal.wait_for(">")
        assert terminal.output.startswith(b"\x1b[H\x1b[2J")
        terminal.send("".join(f"{letter}\n" for letter in "Пабгджзк"))
        assert terminal.wait() == 0
        assert 'You lose. The word was "привет".' in terminal.text


def test_hangman_in_line_mode(call, listed):
    path = listed("banana\r\ncat\r\n")
    status, out, err = call(cli, "-d", path, typed=[*"xban", "y", *"qwertyz", "?", "y", "/clue"])
    assert status == 0 and "left out 1 shorter than 6 letters" in err
    assert out.index("You win") < out.index("Another word?") < out.index("You lose")
    assert "Word #: 3   Current Average: 3.333   Overall Average: 5.000" in out
    assert "Words you missed:\n  banana" in out


@pytest.mark.parametrize("mode", [[], ["--evil"], ["--level", "hard"]])
def test_a_seed_repeats_a_game(call, listed, mode):
    path = listed("\n".join(letter * 6 for letter in "abcdefghijklmnopqrs"))
    games = [
        call(cli, "-d", path, "--seed", seed, *mode, typed="tuvwxyzytuvwxyz") for seed in "112"
    ]
    assert games[0] == games[1] != games[2]


def test_reverse_in_line_mode(call, listed):
    typed = ["lots", "6", "no", "undo", "2 4 6", "2", "1", "banana", "n"]
    status, out, _ = call(cli, "--reverse", "-d", listed("banana\n"), typed=typed)
    assert status == 0 and "But you said that letter 2 is 'a'." in out
    assert 'I got it! Your word is "banana".' in out


@pytest.mark.parametrize("command", [cli, uhm])
@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no such file"), (b"", "empty"), (bytes(3), "a binary"), (b"it's\n", "no usable word")],
)
def test_a_bad_list_gets_one_line(call, listed, command, content, cause):
    path = "absent" if content is None else listed(content)
    status, out, err = call(command, "-d", path)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert f": {path}: {cause}" in err


def test_short_words_need_a_lower_minimum(call, listed):
    status, _, err = call(cli, "-d", listed("a\nof\n"))
    assert status == 1 and "2 shorter than 6 letters" in err and "-m" in err
    assert "You win" in call(cli, "-d", listed("cat\n"), "-m", "3", typed="cat")[1]


@pytest.mark.posix
def test_uhm_refuses_what_is_no_regular_file_or_no_word(call, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path, tmp_path / "pipe", os.devnull):
        status, _, err = call(uhm, "-d", str(path))
        assert status == 1 and "not a regular file" in err
    assert [call(uhm, "-w", word)[0] for word in ("", "123")] == [1, 1]


@pytest.mark.parametrize(
    "arguments",
    [
        "-m 1",
        "--evil --reverse",
        "--lang french",
        "-d x --pack common",
        "extra",
        "--turns 0",
        "--teams Red",
        "--secret --pack food",
        "--reverse --missed",
        "--export x.csv",
        "--export x.html --evil",
        "--columns",
    ],
)
def test_bad_usage_exits_2(call, arguments):
    status, _, err = call(cli, *arguments.split())
    assert (status, err.count("\n")) == (2, 1)


def test_escape_sequences_in_a_word_are_only_text(call):
    _, out, _ = call(uhm, "-w", "a\x1b[2Jb", typed="ajb")
    assert "You win" in out and "\x1b" not in out


def test_words_shows_entries_and_what_was_skipped(listed):
    path = listed("word;clue\nGröße;a size\nOK;\nOK;\n".encode("cp1252"), "list.csv")
    done = run("parlour", "words", path, env={"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert done.stdout == "Größe\ta size\nOK\n"
    assert f"{path}:4: skipped (duplicate): OK" in done.stderr and "--encoding" in done.stderr


@pytest.mark.parametrize("pattern", ["b_n_n_", "b.n.n.", "b-n-n-", "B _ N _ N _"])
def test_solve_gives_a_letter_and_the_words(call, listed, pattern):
    path = listed("banana\nbonono\nbenene\norange\n")
    _, out, _ = call(parlour, "solve", pattern, "--missed", "e", "-d", path)
    assert out == "Best letter: a\n2 words fit:\nbanana\nbonono\n"


def test_solve_in_json_and_with_a_contradiction(call, listed):
    path = listed("cat\n")
    _, out, _ = call(parlour, "solve", "ca_", "--json", "-d", path)
    assert json.loads(out) == {"letter": "t", "count": 1, "words": ["cat"]}
    status, _, err = call(parlour, "solve", "ca_", "--missed", "a", "-d", path)
    assert status == 1 and "'a' is both" in err


def test_the_score_counts_the_words_that_seven_misses_cannot_reach(call, listed):
    path = listed("\n".join(f"{letter}atter" for letter in "bcdfghjklm") + "\nLondon\n")
    assert call(parlour, "solve", "--score", "-d", path)[1].endswith("\nlost 3 of 10\n")


CLUED = "word,clue\nfig,soft\nfog,thick\n"


def test_a_lesson_ends_with_a_summary_and_its_misses_come_back(call, listed):
    path = listed(CLUED, "week.csv")
    _, out, _ = call(cli, "-d", path, "--turns", "1", typed=[*"fgi", "y", *"fgi", "n"])
    assert out.count("Another word?") == 1 and "found 1 of 2 words" in out
    assert out.count("Words you missed:\n  fog: thick") == 1
    _, out, _ = call(cli, "-d", path, "--missed", "--clue", "shown", typed=["fog"])
    assert "Clue: thick" in out and "found 1 of 1 word" in out
    status, out, _ = call(cli, "-d", path, "--missed")
    assert (status, out) == (0, "Nothing to practise today: 1 word comes back tomorrow.\n")


def test_teams_and_a_secret_word_in_line_mode(call):
    typed = ["", "Banana", "a", "xy", "x", "/word banana", "n"]
    _, out, _ = call(cli, "--secret", "--teams", "Red,Blue", typed=typed)
    assert "at least one letter" in out and "One letter at a time" in out
    assert "Score: Red 3, Blue 0. Blue to guess." in out and "Red came first: Red 9" in out
    assert out.index("Banana") > out.index("You win")


def test_a_secret_word_is_not_echoed():
    for arguments, prompt in ((["--plain"], ">"), ([], "The secret word:")):
        with Terminal("hangman", "--secret", *arguments) as terminal:
            terminal.wait_for(prompt)
            terminal.send("zebra\r")
            terminal.wait_for(lambda: terminal.text.count("_") == 5)
            assert b"zeb" not in terminal.output


def test_export_writes_a_page_and_never_over_the_list(call, listed, tmp_path):
    path, page = listed(CLUED, "week.html"), tmp_path / "page.html"
    assert call(cli, "-d", path, "--export", str(page))[0] == 0 and "thick" in page.read_text()
    assert call(cli, "-d", path, "--export", path)[0] == 2
    assert call(cli, "-d", path, "--export", str(tmp_path / "absent" / "page.html"))[0] == 1
    assert (tmp_path / "week.html").read_text() == CLUED
