"""Fuzzes the game readers and writers: make fuzz-game_files

Any bytes must give a game or a ParlourError. A game must hold nothing that a terminal would obey,
be legal in every line, come back from SGF unchanged, come back from the other formats with the same
stones, and draw as well-formed SVG.
"""

import contextlib
import sys
from pathlib import Path
from xml.etree import ElementTree

import atheris

with atheris.instrument_imports(include=["parlour.gomoku.formats", "parlour.common"]):
    from parlour.common.errors import ParlourError
    from parlour.common.terminal import harmless
    from parlour.gomoku import formats
    from parlour.gomoku.formats import diagram

    for module in (*formats.READABLE, "sgf_writer"):
        __import__(f"parlour.gomoku.formats.{module}")

SEEDS = (
    b"K10\nJ9\nT19\nresign\n",
    b"(;GM[4]SZ[15]RU[Renju]PB[a]RE[B+]DT[x]AB[aa:ab]AW[oo]PL[W];W[hh]C[\\]](;B[ig])(;B[];AW[cc]))",
    b"(;CA[gb2312]C[\xba\xda]B[hh]W[hi]LB[aa:1])(;CA[UTF-8]C[\xb0\xd7];B[aa]AE[bb])",
    b"Piskvorky 20x20, 7:7, 0\r\n10,10,45\r\n11,12\r\na.zip\r\nb.zip\r\n-1\r\n1,Renju\r\n",
    b"h8a1i8a2j8a3k8a4l8\nh8i9\n",
    b"1. h8 {fine} i9 2. pass j10 1-0\n",
    b'[Black "a"]\n[GameType "61,15"]\n\n1. h8 i9 2. j10 black 3. g7 -- 0-1\n',
    b"?g=gm.MS4gaDggaTk",
    b"\x03\x70\x7e\x8e",
    b"\xffRenLib\xff\x03\x00" + b"\xff" * 10 + b"\x78\x08a\x08b\0\x69\xc1\0\1A\0\x79\x60ab\x80\0",
    b"(;OPENING[rif h8 h9 i9 white]N[x];B[hh]LB[aa:A]TR[bb:cc]BL[1]C[a [b] c](;W[zz])(;W[aa]))",
    b"(;SZ[9];B[aa];W[bb];B[cc];W[dd];B[ee];W[ff];B[gg]C[cut;W[hh])",
    b"{[C5][a][b][\xcf\xc8\xca\xd6\xca\xa4][2025.01.01 x][e];B(H,8)MARK[1];W(A,1)}",
    b"15\n15\n2\n7 7\n6 8\n",
    b"one\ntwo\n0,0,5\n19,19,0\n",
    b"https://www.gomocalc.com/#/h8i9\nhttps://playok.example/p/?g=gm+h8",
    b'<database><rule id="1" name="Soosyrv-8"/><player id="1" name="A&amp;"/><game id="1" rule="1"'
    b' black="1" bresult="1" swap="R-" alt="g7"><move>h8 h9 i9 g8 j10</move><info>x</info></game>',
    "h8 i9 j10".encode("utf-16"),
)


def check(data):
    try:
        file = formats.GameFile(data)
        assert file.summary(1).number == 1
        readings = formats.read_all(data)
    except ParlourError as error:
        assert "\n" not in str(error)
        return
    for game, *_ in readings:
        nodes = [game.root]
        for node in nodes:
            nodes += node.children
            if not node.children:
                game.position(node)
        ElementTree.fromstring(diagram.draw(game, "svg").data)
        sgf = formats.write(game, "sgf").data
        assert all(harmless(line) == line for line in sgf.decode().split("\n"))
        assert formats.write(formats.read(sgf).game, "sgf").data == sgf
        for format in ("bsd", "psq", "pos"):
            written = None
            with contextlib.suppress(ParlourError):
                written = formats.write(game, format).data
            if written is not None:
                rule = None if format == "bsd" else game.rule
                back = formats.read(written, format=format, size=game.size, rule=rule).game
                assert back.position().stones == game.position().stones


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS):
        (corpus / f"seed-{number}").write_bytes(seed)
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
