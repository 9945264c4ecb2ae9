import pytest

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
    ],
)
def test_a_backslash_escapes_only_where_paths_have_none(monkeypatch, platform, text, words):
    monkeypatch.setattr("sys.platform", platform)
    assert split_command(text) == words
