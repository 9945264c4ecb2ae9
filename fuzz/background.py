"""Fuzzes the input of gomoku -b: make fuzz-background

Any input must end quietly or in a one-line ParlourError, and every answer must be a stone of the
computer's that is on the board.
"""

import io
import sys

import atheris

with atheris.instrument_imports(include=["parlour"]):
    from parlour.common.errors import ParlourError
    from parlour.gomoku.play import background
    from parlour.gomoku.play.controller import Controller, Setup
    from parlour.gomoku.play.players import COMPUTER, COMPUTERS, PEOPLE, PERSON
    from parlour.gomoku.play.players.computer import Computer, Effort
    from parlour.gomoku.rules import Point, Rule
    from parlour.gomoku.rules.points import label

OURS = Computer(Effort(time=None, nodes=50, hash_mib=1, seed=0))
WORDS = ["black", "white", "resign", "quit", "", " ", "\ufeff"]


def line(source: atheris.FuzzedDataProvider) -> bytes:
    """Mostly points, since raw bytes seldom get past the first move."""
    kind = source.ConsumeIntInRange(0, 9)
    if kind == 0:
        return source.ConsumeBytes(source.ConsumeIntInRange(0, 12))
    if kind == 1:
        return source.PickValueInList(WORDS).encode()
    return f"{source.PickValueInList(list('aBcDeFi'))}{source.ConsumeIntInRange(1, 6)}".encode()


def converse(data: bytes) -> None:
    source = atheris.FuzzedDataProvider(data)
    players = source.PickValueInList([(PERSON, COMPUTER)] * 6 + [PEOPLE, COMPUTERS])
    size = 5 if players == COMPUTERS else source.PickValueInList([5, 6, 19])
    controller = Controller(Setup(10, players, size, source.PickValueInList(list(Rule))))
    text = source.PickValueInList([b"black\n", b"white\r\n", b""])
    while source.remaining_bytes():
        text += line(source) + source.PickValueInList([b"\n", b"\r\n", b"\r", b" "])
    answers: list[str] = []
    lines = io.TextIOWrapper(io.BytesIO(text), "utf-8", "replace")
    try:
        background.play(controller, OURS, lines, answers.append)
    except ParlourError as error:
        assert "\n" not in str(error) and error.line
    own = [
        step.decision for step in controller.steps if controller.setup.players[step.seat].automatic
    ]
    assert answers == [label(a, size) if isinstance(a, Point) else "resign" for a in own]


if __name__ == "__main__":
    atheris.Setup(sys.argv, converse)
    atheris.Fuzz()
