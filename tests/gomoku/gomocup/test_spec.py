import pytest

from parlour.common.errors import ParlourError
from parlour.gomoku.gomocup.spec import PATIENCE, parse_specs


@pytest.fixture
def bot(tmp_path):
    (path := tmp_path / "Ann's bots" / "pbrain one.exe").parent.mkdir()
    path.touch(0o755)
    return str(path)


def test_a_path_needs_no_quotes(bot):
    plain, tuned = parse_specs([bot, f"{bot} --book=x 'a b' name='The One' nodes=5"], {})
    assert (plain.name, plain.command) == ("pbrain one.exe", (bot,))
    assert (tuned.name, tuned.command, tuned.nodes) == ("The One", (bot, "--book=x", "a b"), 5)


def test_own_limits_outrank_shared_ones():
    first, second = parse_specs(["uhm time=3", "uhm"], {"time": 0.1, "threads": 2})
    assert (first.name, first.time, first.threads) == ("uhm#1", 3, 2)
    assert (second.name, second.time) == ("uhm#2", 0.1)


def test_the_time_a_move_follows_from_the_other_limits():
    engines = parse_specs(["uhm", "uhm nodes=5", "uhm clock=90"], {})
    assert [engine.time for engine in engines] == [1, PATIENCE, 90]


def test_b_programs_are_recognised():
    engines = parse_specs(["gomoku -b", "uhm protocol=b", "uhm -b protocol=gomocup"], {})
    assert [engine.background for engine in engines] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no command"),
        ("no-such-bot", "no-such-bot: no such program"),
        (__file__, "not executable"),
        ("uhm 'oops", "no closing quotation"),
        ("uhm node=5", "no option node"),
        ("uhm time=fast", "time: 'fast' is not a positive number"),
        ("uhm protocol=uci", "no protocol 'uci'"),
        ("uhm -b nodes=5", "cannot be told nodes"),
        ("uhm level=11", "level: '11' is not a whole number from 1 to 10"),
        ("uhm eol=cr", "no line end 'cr'"),
        ("uhm dir=nowhere", "nowhere: no such folder"),
        ("uhm increment=1", "needs a clock"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(ParlourError, match=message):
        parse_specs([text], {})
