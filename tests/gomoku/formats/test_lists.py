"""BSD saves, pos strings, pasted lists and PlayOK text, and telling them apart."""

import base64

import pytest

from parlour.common.errors import ParlourError
from parlour.gomoku.formats import read, read_all
from parlour.gomoku.rules import Rule
from parlour.gomoku.rules.points import parse_pos

PLAYOK = """[Event "?"]
[Date "2024.03.09"]
[Black "ann"]
[White "bo"]
[Result "1-0"]
[GameType "61,17"]
[BlackElo "1300"]

1. h8 i9 2. j10 {} g7 1-0
"""


@pytest.mark.parametrize(
    "text",
    [
        "K10\nJ9\nA1\n",
        "k10\r\nj9\r\na1",
        "K10\rJ9\rA1\r",
        "\n  K10 \n\nJ 9\nA01\n\n",
        "# Tuesday\nK10\nJ9\nA1\n\x1a",
    ],
)
def test_bsd_saves(text):
    reading = read(text.encode())
    assert (reading.format, reading.game.size, reading.notices) == ("bsd", 19, ())
    assert reading.game.moves == parse_pos("j10 i9 a1")


def test_a_bsd_save_may_have_remarks_and_a_resignation():
    reading = read(b"K10 good\nJ9\nresign\n")
    assert (len(reading.game.moves), reading.game.result) == (2, "W+R")
    assert reading.notices == ("text after a move is ignored",)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("h8i9j10", ""),
        ("H8, I9; J10\n", ""),
        ("1. h8 i9 2. j10 1-0", "B+"),
        ("1.h8 2.i9 3.j10 0:1", "W+"),
        ("1\th8\ti9\n2\tj10\n½–½", "0"),
        ("Moves: h8-i9-j10!? resign", "B+R"),
        ("1) ｈ８\u00a0i9 {direct}\n2) j10 swap *", ""),
        ("1. h8\n1... i9\n2. j10\n", ""),
    ],
)
def test_pasted_lists(text, result):
    reading = read(text.encode())
    assert (reading.format, reading.game.size, reading.notices) == ("pos", 15, ())
    assert (reading.game.moves, reading.game.result) == (parse_pos("h8 i9 j10"), result)


@pytest.mark.parametrize("text", [b"h8i9\n\ng7f6e5\n", b"1. h8 i9 1-0\n\n1. g7 f6\n2. e5\n"])
def test_several_lists_in_a_file(text):
    assert [each.game.moves for each in read_all(text)] == [parse_pos("h8i9"), parse_pos("g7f6e5")]
    assert "first of 2 games" in read(text).notices[0]
    assert read(text, game=2).notices == ()
    with pytest.raises(ParlourError, match="no game 3; the games are 1 to 2"):
        read(text, game=3)


@pytest.mark.parametrize(
    ("text", "size"), [("K10 J9 L11", None), ("1. K10\n2. J9\n", 19), ("K10\nJ9\n", 15)]
)
def test_ambiguous_lettering_is_refused_until_the_format_is_given(text, size):
    with pytest.raises(ParlourError, match=r"ambiguous.*--format bsd.*--format pos"):
        read(text.encode(), size=size)
    assert read(text.encode(), format="bsd").game.moves[:2] == parse_pos("j10 i9")
    assert read(text.encode(), format="pos").game.moves[:2] == parse_pos("k10 j9")


@pytest.mark.parametrize(
    ("text", "size", "moves", "notice"),
    [
        ("H8\nJ9\n", None, "h8 i9", "ambiguous"),
        ("j10\n", None, "i10", "ambiguous"),
        ("h8\ni9\nj10\n", None, "h8 i9 j10", "no column I"),
        ("j10 k11", 19, "j10 k11", "the letter I is counted"),
    ],
)
def test_doubtful_lettering_is_mentioned(text, size, moves, notice):
    reading = read(text.encode(), size=size)
    assert reading.game.moves == parse_pos(moves)
    assert notice in reading.notices[0]


def test_a_game_that_goes_on_after_six_is_read_as_standard():
    text = b"a1a3b1b3c1c3e1e3f1f3d1o15"
    reading = read(text)
    assert reading.game.rule is Rule.STANDARD
    assert "read as standard" in reading.notices[0]
    with pytest.raises(ParlourError, match="move 12, o15, follows the end"):
        read(text, rule=Rule.FREESTYLE)


@pytest.mark.parametrize(
    ("swap", "black", "result", "rank"),
    [("white 3. --", "ann", "B+", "BR"), ("black 3.", "bo", "W+", "WR")],
)
def test_playok_names_follow_the_swap(swap, black, result, rank):
    game = read(PLAYOK.format(swap).encode()).game
    assert (game.size, game.moves) == (17, parse_pos("h8 i9 j10 g7"))
    assert (game.black, game.result) == (black, result)
    assert game.tags == {"DT": "2024-03-09", rank: "1300"}


def test_playok_collections_and_links():
    text = PLAYOK.format("")
    assert len(read_all((text + "\n" + text.replace("\n", " ")).encode())) == 2
    link = b"https://playok.example/p/?g=gm"
    assert read(link + b"+h8i9#2").game.moves == parse_pos("h8 i9")
    packed = base64.urlsafe_b64encode(text.encode()).rstrip(b"=")
    assert read(link + b"." + packed).game.white == "bo"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        (" \n\n", None, "empty"),
        ("\x7fELF\2\1\1\0\0\0\0", None, "a binary file, and not a game record"),
        ("\nDear diary\n", 2, "not a move"),
        ("K10\n\nhello\nJ9\n", 3, "'hello' is not a move"),
        ("K10\nI5\n", 2, "no column I"),
        ("K10\nA20\n", 2, "A20 is off the board"),
        ("K10\r\nJ9\r\nK10\r\n", 3, "move 3, K10, is already taken"),
        ("A1\nA2\nB1\nB2\nC1\nC2\nD1\nD2\nE1\nE2\n", 10, "follows the end"),
        ("K10\nresign\nJ9\n", 3, "follows the resignation"),
        ("h8 i9\nj10 q3\n", 2, "'q3' is off the 15x15 board"),
        ("h8 i9\n\nj10 oops\n", 3, "'oops' is not a move"),
        ("h8 i" + "9" * 5000, 1, "off the 15x15 board"),
        ("h8 i9 " + "pass " * 1000, 1, "limit of 1,000"),
        (PLAYOK.format("h8"), 9, "already taken"),
        ("?g=gm.a", None, "link's record is damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_gets_its_name_line_and_cause(tmp_path, text, line, cause):
    path = tmp_path / "game"
    path.write_bytes(text.encode())
    with pytest.raises(ParlourError, match=cause) as error:
        read(path)
    assert (error.value.file, error.value.line) == (str(path), line)
