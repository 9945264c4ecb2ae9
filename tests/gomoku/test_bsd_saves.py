"""Saves in the very form that BSD gomoku writes, opened by the real command."""

import pytest
from support import run

OPENING = "K10 J9 H8 A1 T19"
OVERLINE = "A1 K19 B1 M19 C1 O19 E1 Q19 F1 S19 D1"


@pytest.mark.parametrize(
    ("moves", "state"),
    [(OPENING, "White to move"), (f"{OPENING} J10", "Black to move"), (OVERLINE, "Black wins")],
)
def test_every_move_of_a_save_is_restored(moves, state, tmp_path):
    (tmp_path / "game").write_bytes(moves.replace(" ", "\n").encode() + b"\n")
    said = run("gomoku", "-u", "--plain", tmp_path / "game", input="moves\n").stdout
    assert state in said
    assert all(f" plays {move}." in said for move in moves.split())
