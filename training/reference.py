"""The trained network's own answers, against which the tests hold the engine's integers."""

import json

import numpy as np
import torch

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.cells import cell_of, load, point_of
from parlour.gomoku.engine.constants import NEARBY, SCORE_SCALE
from parlour.gomoku.rules import Position
from training.model import CELL_SCALE, FIRST_SHAPES, PATTERNS
from training.selfplay import RULES

STONES = 14


@torch.no_grad()
def answer(model, record):
    """A plain, dense pass over one position, sharing nothing with samples.pyx."""
    moves = [point_of(cell) for cell in record.moves[: STONES + record.moves[0] % 2]]
    position = Position(record.size, RULES[record.rule]).play(*moves)
    board = Board(PATTERNS[record.rule], 0)
    load(board, position)
    points = list(position.empty_points())
    shapes = [[board.shape_at(cell_of(point), line) for line in range(4)] for point in points]
    rows, bias = model.rows.table()
    cells = rows[FIRST_SHAPES[record.rule] + np.array(shapes)].sum(1) + bias
    cells = torch.from_numpy(cells).clamp(0, 255 / CELL_SCALE)
    value, wanted = model(cells.sum(0)[None], torch.tensor([record.rule * 2 + position.to_move]))
    logits = cells @ wanted[0]
    for age, move in enumerate(moves[:-3:-1]):
        distances = (torch.tensor(points) - torch.tensor(move)).abs().clamp(max=NEARBY - 1)
        logits += model.nearby[(age * NEARBY + distances[:, 1]) * NEARBY + distances[:, 0]]
    return {
        "rule": position.rule,
        "size": position.size,
        "moves": "".join(move.pos for move in moves),
        "score": round(value.item() * SCORE_SCALE),
        "logits": {points[i].pos: round(logits[i].item(), 2) for i in logits.topk(4).indices},
    }


def write_reference(model, records, path):
    cases = []
    for rule in range(len(RULES)):
        games = [game for game in records if game.rule == rule and len(game.moves) > 2 * STONES]
        cases += [json.dumps(answer(model, game)) for game in games[:8]]
    path.write_text("[\n" + ",\n".join(cases) + "\n]\n")
