"""The files of particular programs: Piskvork, RenLib, and binary .pos."""

import pytest

from parlour.common.errors import ParlourError
from parlour.gomoku.formats import read, read_all
from parlour.gomoku.rules import Point, Rule
from parlour.gomoku.rules.points import parse_pos

PSQ = b"Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,1250\r\n"
LIB = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10


def test_a_tournament_psq():
    reading = read(PSQ + b"one.zip\r\ntwo.zip\r\n-1\r\n2,Renju\r\n")
    game = reading.game
    assert (game.moves, game.rule, game.result) == (parse_pos("h8 i9"), Rule.RENJU, "")
    assert (game.black, game.white, reading.dropped) == ("one.zip", "two.zip", ("thinking times",))


def test_the_second_player_of_a_psq_may_begin():
    game = read(b"piskvorky 20x20, 0:0, 1\n1,1\none\ntwo\n0\n").game
    assert (game.moves, game.black) == ([Point(0, 19)], "two")


def test_psq_files_joined_together():
    assert [len(each.game.moves) for each in read_all(PSQ + b"-1\n" + PSQ + b"1,1,0")] == [2, 3]


def test_undone_moves_after_the_five_are_left_out():
    moves = "".join(f"{x},1,0\n{x},3,0\n" for x in range(1, 6))
    reading = read(f"Piskvorky 20x20, 0:0, 0\n{moves}-1\n".encode())
    assert len(reading.game.moves) == 9
    assert reading.notices == ("moves after the end of the game are left out",)


def test_a_library_with_every_kind_of_node():
    nodes = [
        b"\x00\x00",
        b"\x78\x08Title\x08body\0\0",
        b"\x69\x81\x00\x01A\0",
        b"\x5a\x60old\x80",
        b"\x68\x80",
        b"\x11\x43\x00\x01ab\0\0",
        b"\x01\x58\xba\xda\xca\xa4\0\0",
    ]
    reading = read(LIB + b"".join(nodes))
    first = reading.game.root.children[0]
    assert (reading.game.moves, reading.game.rule) == (parse_pos("h8 i9 j10"), Rule.RENJU)
    assert [node.move for node in first.children] == parse_pos("i9 h9 a15")
    assert first.children[1].children == []
    comments = first.comment, first.children[0].children[0].comment, first.children[2].comment
    assert comments == ("Title\nbody", "old", "黑胜")
    assert first.labels == {Point(8, 8): "A"}
    assert first.children[1].labels == {Point(0, 13): "ab"}
    assert (first.marks, reading.dropped) == ({Point(0, 14): "circle"}, ())


def test_a_library_without_a_header_or_in_a_named_encoding():
    assert read(b"\x78\x00\x69\x40").game.moves == parse_pos("h8 i9")
    game = read(LIB + b"\x78\x48" + "ход".encode("cp1251") + b"\0", encoding="cp1251").game
    assert game.root.children[0].comment == "ход"


def test_a_binary_pos_file():
    assert read(bytes([2, 7 * 15 + 7, 8 * 15 + 6])).game.moves == parse_pos("h8 i9")


@pytest.mark.parametrize(
    ("data", "format", "message"),
    [
        (b"Piskvorky big\n", None, "line 1: .* is not a .psq header"),
        (b"Piskvorky 15x20, 0:0, 0\n", None, "line 1: .*only square boards"),
        (PSQ + b"16,1,0\n", None, "line 4: 16,1 is off the 15x15 board"),
        (PSQ + b"8,8,0\n", None, "line 4: move 3, at 8,8, is already taken"),
        (PSQ + b"oops\n1,1,0\n", None, "line 4: 'oops' is not a move"),
        (PSQ + b"7,x,0\n-1\n", None, "line 4: '7,x,0' is not a move"),
        (LIB[:12], None, "header is cut short"),
        (LIB + b"\x78\x00\x69", None, "cut short at byte 22"),
        (LIB + b"\x78\x48no end", None, "comment has no end at byte 22"),
        (LIB + b"\xf5\x40", None, "off the board at byte 20"),
        (LIB + b"\x00\x00" * 1001, None, "limit of 1,000"),
        (b"15\n15\n3\n7 7\n6 8\n", None, "line 3: 3 moves are promised, but 2 follow"),
        (b"15\n20\n1\n7 7\n", None, "the board is 20x15"),
        (b"15\n15\n1\n7 15\n", None, "line 4: 15,7 is off"),
        (b"a\nb\n0,0,1\n20,0,1\n", None, "line 4: 20,0 is off"),
        (b"{[C6][a][b];B(J,10)}", None, "only C5"),
        (b"{[C5][a][b];B(H,8);W(H)}", None, "'W.H.' is not a move"),
        (b"\x1f\x8b\x08\0\0", None, "gzip file is damaged"),
        (LIB + b"\x00\x82" * 1001, None, "limit of 1,000"),
        (LIB.replace(b"\x03", b"\x04"), None, "version 4"),
        (b"!<arch>\n/\0\0", "renlib", "no game in the renlib format"),
        (b"\x03\x70", "binpos", "promises 3 moves, but 1 follow"),
        (b"\x01\xff", "binpos", "move 1 is off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_gets_its_place_and_cause(data, format, message):
    with pytest.raises(ParlourError, match=message):
        read(data, format=format)
