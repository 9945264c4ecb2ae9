"""Fuzzes the game readers and writers: make fuzz-game_files

Any bytes must give a game or a ParlourError. A game must hold nothing that a terminal would obey,
come back from SGF unchanged, and come back from the other formats with the same stones.
"""

import contextlib
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["parlour.gomoku.formats", "parlour.common"]):
    from parlour.common.errors import ParlourError
    from parlour.common.terminal import harmless
    from parlour.gomoku import formats

    for module in formats.READABLE:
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
    "h8 i9 j10".encode("utf-16"),
)


def check(data):
    try:
        readings = formats.read_all(data)
    except ParlourError as error:
        assert "\n" not in str(error)
        return
    for game, *_ in readings:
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
