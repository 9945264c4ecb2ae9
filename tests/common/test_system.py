import subprocess
import threading

import pytest
from support import command_line, run

from parlour.common.files import write_file
from parlour.common.system import split_command


@pytest.mark.parametrize(
    ("platform", "text", "words"),
    [
        ("linux", r"my\ bot #1 'a b'", ["my bot", "#1", "a b"]),
        (
            "win32",
            r'"C:\My Bots\a.exe" dir=\\club\bots\ x',
            [r"C:\My Bots\a.exe", "dir=\\\\club\\bots\\", "x"],
        ),
        ("win32", r"py C:\O'Brien\a.py 'b c'", ["py", r"C:\O'Brien\a.py", "b c"]),
    ],
)
def test_a_backslash_escapes_only_where_paths_have_none(monkeypatch, platform, text, words):
    monkeypatch.setattr("sys.platform", platform)
    assert split_command(text) == words


def test_a_file_is_replaced_though_a_reader_has_it_open_for_a_moment(tmp_path):
    (path := tmp_path / "game").write_bytes(b"old")
    with path.open("rb") as reader:
        threading.Timer(0.1, reader.close).start()
        write_file(path, b"new")
    assert path.read_bytes() == b"new"


def test_pipes_carry_any_alphabet_and_either_line_end():
    shown = run("uhm", "-w", "ёж", input="ё\r\nж\r\n").stdout
    assert "You win" in shown
    assert "ж" in shown


def test_a_pipe_in_a_code_page_that_the_user_names_is_obeyed():
    done = run("uhm", "-w", "ёж", input="ё\nж\n".encode("cp866"), env={"PYTHONIOENCODING": "cp866"})
    assert "You win" in done.stdout


def test_a_reader_that_leaves_early_is_no_error():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command_line("parlour", "stats"), **pipes) as command:
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 0)
