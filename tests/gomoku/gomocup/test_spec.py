import pytest

from parlour.common.errors import ParlourError
from parlour.gomoku.gomocup.spec import PATIENCE, parse_specs


@pytest.fixture
def bot(tmp_path):
    (path := tmp_path / "Ann's bots" / "pbrain one").parent.mkdir()
    path.touch(0o755)
    return str(path)


def test_a_path_needs_no_quotes(bot):
    plain, tuned = parse_specs([bot, f"{bot} --book=x 'a b' name='The One' nodes=5"], {})
    assert (plain.name, plain.command) == ("pbrain one", (bot,))
    assert (tuned.name, tuned.command, tuned.nodes) == ("The One", (bot, "--book=x", "a b"), 5)


def test_own_limits_outrank_shared_ones():
    first, second = parse_specs(["sh time=3", "sh"], {"time": 0.1, "threads": 2})
    assert (first.name, first.time, first.threads) == ("sh#1", 3, 2)
    assert (second.name, second.time) == ("sh#2", 0.1)


def test_the_time_a_move_follows_from_the_other_limits():
    engines = parse_specs(["sh", "sh nodes=5", "sh clock=90"], {})
    assert [engine.time for engine in engines] == [1, PATIENCE, 90]


def test_b_programs_are_recognised():
    engines = parse_specs(["gomoku -b", "sh protocol=b", "sh -b protocol=gomocup"], {})
    assert [engine.background for engine in engines] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no command"),
        ("no-such-bot", "no-such-bot: no such program"),
        (__file__, "not executable"),
        ("sh 'oops", "no closing quotation"),
        ("sh node=5", "no option node"),
        ("sh time=fast", "time: 'fast' is not a positive number"),
        ("sh protocol=uci", "no protocol 'uci'"),
        ("sh -b nodes=5", "cannot be told nodes"),
        ("sh level=11", "level: '11' is not a whole number from 1 to 10"),
        ("sh eol=cr", "no line end 'cr'"),
        ("sh dir=nowhere", "nowhere: no such folder"),
        ("sh increment=1", "needs a clock"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(ParlourError, match=message):
        parse_specs([text], {})
