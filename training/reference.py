"""The network stated plainly, and its answers. The tests hold passes.h and the engine to these."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.cells import cell_of, load, point_of
from parlour.gomoku.engine.constants import EDGE_SIGHT, MAKES_FIVE, MAKES_THREE, NEARBY, SCORE_SCALE
from parlour.gomoku.rules import Point, Position
from training.model import CELL_SCALE, CELL_TOP, POLICY_GAIN, RAY_GAIN, UNIT_SCALE, UNIT_TOP, Model
from training.records import PATTERNS, RULES, Record
from training.rows import GATE, GROUP, OWN, SIGNAL

RAY = 4
LINES = ((0, 1), (1, 0), (1, 1), (1, -1))  # Each one's step, up and across.
STONES = 14


def _summed_rows(model: Model, position: Position, board: Board) -> tuple[Tensor, Tensor]:
    """By row, column and colour: each line's gate, and the sum of the rest of the four rows."""
    size = position.size
    shapes = torch.zeros(size, size, 4, dtype=torch.int64)
    edges = torch.zeros(size, size, dtype=torch.int64)
    for point in position.empty_points():
        shapes[point.y, point.x] = torch.tensor(
            [board.shape_at(cell_of(point), n) for n in range(4)]
        )
        nearer, further = sorted(min(at, size - 1 - at, EDGE_SIGHT) for at in point)
        edges[point.y, point.x] = further * (further + 1) // 2 + nearer
    rows = model.shape_rows(RULES.index(position.rule))[shapes]
    return rows[..., GATE:], rows[..., :GATE].sum(2) + model.parts["bias"][edges][:, :, None]


def _along(model: Model, position: Position, gates: Tensor, sums: Tensor) -> Tensor:
    size = position.size
    stones = torch.zeros(size, size, 2, 1)
    for point, colour in position.stones.items():
        stones[point.y, point.x, colour] = 1

    def shifted(plane: Tensor, line: int, distance: int) -> Tensor:
        y, x = (RAY + distance * step for step in LINES[line])
        return functional.pad(plane, (0, 0, 0, 0, *[RAY] * 4))[y : y + size, x : x + size]

    signals, along = sums[..., SIGNAL:].clamp(0, CELL_TOP), sums[..., OWN:SIGNAL]
    for line in range(4):
        heard = []
        for way in (1, -1):
            is_open = torch.ones_like(stones)
            for distance in range(1, RAY + 1):
                signal = shifted(signals, line, way * distance)
                heard.append(signal * is_open)
                is_open = is_open * (1 - shifted(stones.flip(2), line, way * distance))
                if distance <= 2:
                    along = along + signal * model.parts["rings"][(distance - 1) * 2 + line // 2]
        along = along + torch.stack(heard).amax(0) * gates[:, :, line] * RAY_GAIN
    return along.clamp(0, CELL_TOP)


def _pool(model: Model, position: Position, board: Board, lines: Tensor, along: Tensor) -> Tensor:
    """By colour: the sum of the lines, and the sum and the peak of the threats' prospects."""
    part, halves = model.parts, []
    for colour in range(2):
        prospects = [torch.zeros(GROUP)]
        for point in position.empty_points():
            own, other = (board.threat_at(cell_of(point), side) for side in (colour, 1 - colour))
            if own >= MAKES_THREE:
                seen = along[point.y, point.x, [colour, 1 - colour]].flatten()
                bias = part["prospect_bias"][own * (MAKES_FIVE + 1) + other]
                prospects.append((seen @ part["prospect"].flatten(0, 1) + bias).clamp(0, UNIT_TOP))
        stack, summed = torch.stack(prospects), lines[:, :, colour].sum((0, 1))
        halves.append(torch.cat([summed * CELL_SCALE / UNIT_SCALE, stack.sum(0), stack.amax(0)]))
    return torch.stack(halves).clamp(max=UNIT_TOP)


def opinion(
    model: Model, position: Position
) -> tuple[Tensor, dict[Point, Tensor], dict[Point, Tensor]]:
    """The value, fall and rise; each empty point's logit; and its guess, which lacks Along."""
    part, rule, turn = model.parts, RULES.index(position.rule), position.to_move
    board = Board(PATTERNS[rule], 0)
    load(board, position)
    gates, sums = _summed_rows(model, position, board)
    lines, along = sums[..., :OWN].clamp(0, CELL_TOP), _along(model, position, gates, sums)
    sides = [int(turn), 1 - turn]
    pool = _pool(model, position, board, lines, along)[sides].flatten()
    first = pool @ part["first"].flatten(0, 1) + part["first_bias"][rule * 2 + turn]
    first = first.clamp(0, UNIT_TOP)
    second = (first @ part["second"] + part["second_bias"]).clamp(0, UNIT_TOP)
    value = second @ part["value"] + part["value_bias"]
    wanted = torch.tensordot(first, part["policy"], 1) + part["policy_bias"]
    terms = torch.cat([lines, along], -1) * wanted.clamp(-UNIT_TOP, UNIT_TOP)[sides] * POLICY_GAIN
    logits, guesses = {}, {}
    for point in position.empty_points():
        guess = terms[point.y, point.x, :, :OWN].sum()
        for age, move in enumerate(list(position.stones)[:-3:-1]):
            across, up = (min(abs(a - b), NEARBY - 1) for a, b in zip(point, move, strict=True))
            guess = guess + part["nearby"][age, up, across]
        guesses[point], logits[point] = guess, guess + terms[point.y, point.x, :, OWN:].sum()
    return torch.cat([value, part["risk"] @ second + part["risk_bias"]]), logits, guesses


def answer(model: Model, record: Record) -> dict[str, object]:
    moves = [point_of(cell) for cell in record.moves[: STONES + record.moves[0] % 2]]
    position = Position(record.size, RULES[record.rule]).play(*moves)
    verdicts, logits, _ = opinion(model, position)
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
