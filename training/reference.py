"""The trained network's own answers, against which the tests hold the engine's integers."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.cells import cell_of, load, point_of
from parlour.gomoku.engine.constants import NEARBY, SCORE_SCALE
from parlour.gomoku.rules import Point, Position
from training.model import Model
from training.records import PATTERNS, RULES, Record

STONES = 14


def opinion(model: Model, position: Position) -> tuple[Tensor, dict[Point, Tensor]]:
    """The value, fall and rise, and each empty point's logit. It shares nothing with passes.h."""
    rule, size = RULES.index(position.rule), position.size
    board = Board(PATTERNS[rule], 0)
    load(board, position)
    shapes = torch.zeros(size, size, 4, dtype=torch.int64)
    for point in position.empty_points():
        shapes[point.y, point.x] = torch.tensor(
            [board.shape_at(cell_of(point), n) for n in range(4)]
        )
    verdicts, grid = model.forward(rule, position.to_move, shapes)
    logits = {point: grid[point.y, point.x] for point in position.empty_points()}
    nearby = model.parts["nearby"]
    for age, move in enumerate(list(position.stones)[:-3:-1]):
        for point in logits:
            across, up = (min(abs(a - b), NEARBY - 1) for a, b in zip(point, move, strict=True))
            logits[point] = logits[point] + nearby[age, up, across]
    return verdicts, logits


def answer(model: Model, record: Record) -> dict[str, object]:
    moves = [point_of(cell) for cell in record.moves[: STONES + record.moves[0] % 2]]
    position = Position(record.size, RULES[record.rule]).play(*moves)
    verdicts, logits = opinion(model, position)
    score, *risks = (round(odds * SCORE_SCALE) for odds in verdicts.tolist())
    best = sorted(logits, key=lambda point: -logits[point])[:4]
    return {
        "rule": position.rule,
        "size": position.size,
        "moves": "".join(move.pos for move in moves),
        "score": score,
        "risks": risks,
        "logits": {point.pos: round(logits[point].item(), 2) for point in best},
    }


def write_reference(model: Model, records: Sequence[Record], path: Path) -> None:
    cases = []
    for rule in range(len(RULES)):
        games = [game for game in records if game.rule == rule and len(game.moves) > 2 * STONES]
        cases += [json.dumps(answer(model, game)) for game in games[:8]]
    path.write_text("[\n" + ",\n".join(cases) + "\n]\n", "utf-8")
