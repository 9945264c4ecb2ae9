import os

from support import run

from parlour.common.files import write_file

KILLED = """
import os, sys
from parlour.common.files import write_file
os.fsync = lambda file: os._exit(9)
write_file(sys.argv[1], b"new")
"""


def test_a_kill_keeps_the_old_content_and_the_next_write_removes_its_draft(tmp_path):
    (tmp_path / "game").write_bytes(b"old")
    run("python", "-c", KILLED, tmp_path / "game")
    assert (tmp_path / "game").read_bytes() == b"old"
    assert len(list(tmp_path.glob(".parlour-*.tmp"))) == 1
    write_file(tmp_path / "other", b"")
    assert sorted(os.listdir(tmp_path)) == ["game", "other"]


def test_a_draft_in_use_is_left_and_an_old_one_is_not(tmp_path):
    kept = [f".parlour-{os.getpid()}-0123456789ab.tmp", ".parlour-my notes.tmp"]
    old = [".parlour-0123456789ab.tmp", kept[1]]
    for name in (*kept, *old):
        (tmp_path / name).touch()
    for name in old:
        os.utime(tmp_path / name, (0, 0))
    write_file(tmp_path / "game", b"")
    assert set(os.listdir(tmp_path)) == {*kept, "game"}
