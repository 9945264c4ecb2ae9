"""The network stated plainly, and its answers. The tests hold passes.h and the engine to these."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.cells import cell_of, load, point_of
from parlour.gomoku.engine.constants import (
    EDGE_SIGHT,
    MAKES_FIVE,
    MAKES_THREE,
    NEARBY,
    SCORE_SCALE,
)
from parlour.gomoku.rules import Point, Position
from training.model import (
    BY_SITUATION,
    CELL_SCALE,
    CELL_TOP,
    POLICY_GAIN,
    PROSPECT,
    RANKS,
    RAY_GAIN,
    UNIT_SCALE,
    UNIT_TOP,
    Model,
)
from training.records import PATTERNS, RULES, Record
from training.rows import GATE, OWN, SIGNAL

RAY = 4
LINES = ((0, 1), (1, 0), (1, 1), (1, -1))  # Each one's step, up and across.
STONES = 14


class Opinion(NamedTuple):
    """What the network says of a position, all in log-odds."""

    value: float
    risks: np.ndarray
    """The fall and the rise."""
    logits: dict[Point, float]
    """The policy's rating of each empty point."""
    guesses: dict[Point, float]
    """Those ratings without the part that Along gives."""


def _summed_rows(model: Model, position: Position, board: Board) -> tuple[np.ndarray, np.ndarray]:
    """By row, column and colour: each line's gate, and the sum of the rest of the four rows."""
    size = position.size
    shapes, edges = np.zeros((size, size, 4), int), np.zeros((size, size), int)
    for point in position.empty_points():
        shapes[point.y, point.x] = [board.shape_at(cell_of(point), line) for line in range(4)]
        nearer, further = sorted(min(at, size - 1 - at, EDGE_SIGHT) for at in point)
        edges[point.y, point.x] = further * (further + 1) // 2 + nearer
    rows = model.shape_rows(RULES.index(position.rule), shapes)
    return rows[..., GATE:], rows[..., :GATE].sum(2) + model.parts["bias"][edges][:, :, None]


def _along(model: Model, position: Position, gates: np.ndarray, sums: np.ndarray) -> np.ndarray:
    size, rings = position.size, model.parts["rings"]
    margins = ((RAY, RAY), (RAY, RAY), (0, 0), (0, 0))
    signals = np.pad(sums[..., SIGNAL:].clip(0, CELL_TOP), margins)
    blocked = np.zeros((size + 2 * RAY, size + 2 * RAY, 2, 1), bool)
    for point, colour in position.stones.items():
        blocked[RAY + point.y, RAY + point.x, colour.other] = True

    def shifted(plane: np.ndarray, line: int, distance: int) -> np.ndarray:
        y, x = (RAY + distance * step for step in LINES[line])
        return plane[y : y + size, x : x + size]

    along = sums[..., OWN:SIGNAL].copy()
    for line in range(4):
        strongest = np.zeros_like(along)
        for way in (1, -1):
            is_cut_off = np.zeros((size, size, 2, 1), bool)
            for distance in range(1, RAY + 1):
                signal = shifted(signals, line, way * distance)
                strongest = np.maximum(strongest, np.where(is_cut_off, 0, signal))
                is_cut_off |= shifted(blocked, line, way * distance)
                if distance <= 2:
                    along += signal * rings[(distance - 1) * 2 + line // 2]
        along += strongest * gates[:, :, line] * RAY_GAIN
    return along.clip(0, CELL_TOP)


def _pool(
    model: Model, position: Position, board: Board, lines: np.ndarray, along: np.ndarray
) -> np.ndarray:
    """By colour: the sum of the lines, and the sum and the peak of the threats' prospects."""
    part, halves = model.parts, []
    for colour in range(2):
        prospects, waits = [np.zeros(PROSPECT)], int(colour != position.to_move)
        for point in position.empty_points():
            own, other = (board.threat_at(cell_of(point), side) for side in (colour, 1 - colour))
            if own >= MAKES_THREE:
                seen = along[point.y, point.x, [colour, 1 - colour]].flatten()
                layer = part["prospect"][waits, min(own - MAKES_THREE, RANKS - 1)]
                bias = part["prospect_bias"][waits, own * (MAKES_FIVE + 1) + other]
                prospects.append((seen @ layer + bias).clip(0, UNIT_TOP))
        summed = lines[:, :, colour].sum((0, 1)) * CELL_SCALE / UNIT_SCALE
        halves.append(np.concatenate([summed, np.sum(prospects, 0), np.max(prospects, 0)]))
    return np.minimum(halves, UNIT_TOP)


def opinion(model: Model, position: Position) -> Opinion:
    rule, turn = RULES.index(position.rule), position.to_move
    board = Board(PATTERNS[rule], 0)
    load(board, position)
    part = {name: model.parts[name][board.situation()] for name in BY_SITUATION}
    gates, sums = _summed_rows(model, position, board)
    lines, along = sums[..., :OWN].clip(0, CELL_TOP), _along(model, position, gates, sums)
    sides = [int(turn), 1 - turn]
    pool = _pool(model, position, board, lines, along)[sides].flatten()
    first = pool @ np.concatenate(part["first"]) + part["first_bias"][rule * 2 + turn]
    first = first.clip(0, UNIT_TOP)
    second = (first @ part["second"] + part["second_bias"]).clip(0, UNIT_TOP)
    wanted = np.tensordot(first, part["policy"], 1) + part["policy_bias"]
    wanted = wanted.clip(-UNIT_TOP, UNIT_TOP)[sides] * POLICY_GAIN
    by_lines = (lines * wanted[:, :OWN]).sum((2, 3))
    by_along = (along * wanted[:, OWN:]).sum((2, 3))
    latest_moves = list(position.stones)[::-1][:2]
    logits, guesses = {}, {}
    for point in position.empty_points():
        guess = by_lines[point.y, point.x]
        for age, move in enumerate(latest_moves):
            across, up = (min(abs(a - b), NEARBY - 1) for a, b in zip(point, move, strict=True))
            guess += model.parts["nearby"][age, up, across]
        guesses[point], logits[point] = float(guess), float(guess + by_along[point.y, point.x])
    return Opinion(
        value=float(second @ part["value"] + part["value_bias"][0]),
        risks=part["risk"] @ second + part["risk_bias"],
        logits=logits,
        guesses=guesses,
    )


def answer(model: Model, record: Record) -> dict[str, object]:
    """The opinion of an early position of a game, in which either colour may be to move."""
    moves = [point_of(cell) for cell in record.moves[: STONES + record.moves[0] % 2]]
    position = Position(record.size, RULES[record.rule]).play(*moves)
    value, risks, logits, _ = opinion(model, position)
    best = sorted(logits, key=lambda point: -logits[point])[:4]
    return {
        "rule": position.rule,
        "size": position.size,
        "moves": "".join(move.pos for move in moves),
        "score": round(value * SCORE_SCALE),
        "risks": [round(risk * SCORE_SCALE) for risk in risks.tolist()],
        "logits": {point.pos: round(logits[point], 2) for point in best},
    }


def write_reference(model: Model, records: Sequence[Record], path: Path) -> None:
    cases = []
    for rule in range(len(RULES)):
        games = [game for game in records if game.rule == rule and len(game.moves) > 2 * STONES]
        cases += [json.dumps(answer(model, game)) for game in games[:8]]
    path.write_text("[\n" + ",\n".join(cases) + "\n]\n", "utf-8")
