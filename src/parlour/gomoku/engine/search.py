"""Principal variation search, steered by the policy.

Scores are fail-soft and seen by the side to move. A score beyond PROVEN is a proof: a node
claims a proven loss only when it has tried every legal move that does not lose at once. Where
it has skipped some, it claims no more than LIKELY.
"""

import cython

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.budget import Budget
from parlour.gomoku.engine.evaluation import Evaluation
from parlour.gomoku.engine.moves import Moves
from parlour.gomoku.engine.network import Network
from parlour.gomoku.engine.picker import Picker
from parlour.gomoku.engine.table import Table

if not cython.compiled:
    from math import log

    from parlour.gomoku.engine.constants import (
        CELLS,
        CHAIN_EFFORT,
        DECIDED,
        DOUBT,
        EMPTY,
        EXACT,
        FOUR_EXTENSION,
        FUTILITY_BASE,
        FUTILITY_MARGIN,
        FUTILITY_THREAT,
        INFINITE,
        LATE_REDUCTION,
        LIKELY,
        LOSING_PRUNE_BELOW,
        LOWER,
        MAKES_FIVE,
        MAKES_FOUR,
        MAKES_WIN,
        MAX_MOVES,
        MAX_PLY,
        NAT,
        PLIES,
        PLY,
        PROVEN,
        PRUNE_BELOW,
        PRUNE_SURPRISE,
        PRUNE_SURPRISE_SLOPE,
        SURPRISE_ALLOWED,
        SURPRISE_REDUCTION,
        THREATS,
        UPPER,
        WIN,
    )
    from parlour.gomoku.engine.native import (
        bound_of,
        depth_of,
        evaluation_of,
        move_of,
        score_of,
        spend,
    )


class Search:
    """One thread's search. Only the table is shared."""

    if not cython.compiled:
        barred: list[bool]  # Moves that the root may not play.
        lines: list[int]  # For each ply, the best line from it.
        line_length: list[int]
        logarithm: list[int]

    def __init__(self, board: Board, network: Network | None, table: Table) -> None:
        self.board, self.table = board, table
        self.budget = Budget(None)
        self.thorough = False  # Skip no defence of a lost position, to turn LIKELY into a proof.
        self.moves = Moves(board)
        self.evaluation = Evaluation(board, network)
        self.picker = Picker(self.moves, self.evaluation)
        for number in range(1, MAX_MOVES):
            self.logarithm[number] = round(16 * log(number))

    def bar(self, cells: list[int]) -> None:
        """Keep these moves, and no others, from the root."""
        for cell in range(CELLS):
            self.barred[cell] = False
        for barred in cells:
            self.barred[barred] = True

    def line(self) -> list[int]:
        """The best line of the latest search; empty if no move beat alpha."""
        return [self.lines[index] for index in range(self.line_length[0])]

    def root(self, depth: int, alpha: int, beta: int, hint: int) -> int:
        """Search the board to a depth in plies, trying the hint, or the table's move, first."""
        with cython.nogil:
            self.line_length[0] = 0
            self.evaluation.score()  # Later sums build on the root's.
            hint = hint or move_of(self.table.find(self.board.key))
            score = self._branch(depth * PLY, alpha, beta, hint)
        return score

    def _node(self, depth: int, alpha: int, beta: int) -> int:
        ply, own = self.board.ply, self.board.turn * THREATS
        self.line_length[ply] = 0

        # 1. Positions that the counts of threats settle.
        if spend(self.budget, 1) or self.board.room == 0 or ply >= MAX_PLY:
            return 0
        if self.board.count[own + MAKES_FIVE]:
            return WIN - ply - 1
        if self.board.count[(own ^ THREATS) + MAKES_FIVE]:
            return self._forced(depth, alpha, beta)
        if self.board.count[own + MAKES_WIN]:
            return WIN - ply - 3
        if alpha >= WIN - ply - 3:
            return WIN - ply - 3
        if beta <= ply + 4 - WIN:
            return ply + 4 - WIN

        # 2. What the table knows. A proof holds at any depth.
        principal = beta - alpha > 1
        threatened = self.board.count[(own ^ THREATS) + MAKES_WIN] > 0
        margin = FUTILITY_BASE + FUTILITY_MARGIN * depth // PLY + FUTILITY_THREAT * threatened
        entry = self.table.find(self.board.key)
        if entry:
            standing = evaluation = evaluation_of(entry)
            score, bound = _shifted(score_of(entry), -ply), bound_of(entry)
            proof = (score > PROVEN and bound & LOWER) or (score < -PROVEN and bound & UPPER)
            useful = bound & (LOWER if score >= beta else UPPER)
            deep = depth_of(entry) >= depth and not (self.thorough and abs(score) >= DECIDED)
            if useful and not principal and (proof or deep):
                return score
            if abs(score) < DECIDED and bound & (LOWER if score > standing else UPPER):
                standing = score
        else:
            if depth <= 0:
                evaluation = self.evaluation.estimate(alpha, beta, DOUBT)
            else:
                evaluation = self.evaluation.estimate(-INFINITE, beta + margin, DOUBT)
            # The key's low bits break ties, differently for each seed.
            standing = evaluation = evaluation + (self.board.key & 3) - 1

        # 3. At the horizon only a chain of fours can change the verdict; far above beta, nothing.
        if depth <= 0:
            return self._horizon(standing, evaluation, beta)
        if not principal and abs(beta) < DECIDED and standing - margin >= beta:
            return standing

        # 4. A new node may be won by fours, which is cheap to find out.
        if not entry:
            score = self._horizon(standing, evaluation, INFINITE)
            if score > PROVEN:
                return score

        # 5. The moves.
        score = self._branch(depth, alpha, beta, move_of(entry))
        if not self.budget.spent:
            move = self.lines[ply * PLIES] if score > alpha and self.line_length[ply] else 0
            bound = LOWER if score >= beta else EXACT if score > alpha else UPPER
            self.table.store(self.board.key, move, _shifted(score, ply), evaluation, depth, bound)
        return score

    def _forced(self, depth: int, alpha: int, beta: int) -> int:
        """Block a four. That costs no depth, and only caro ever offers a choice."""
        ply = self.board.ply
        best = ply + 2 - WIN
        for index in range(ply * MAX_MOVES, self.moves.blocks(ply * MAX_MOVES)):
            move = self.moves.cells[index]
            if best < beta and not self.board.is_foul(move):
                score = self._try(move, depth, 0, max(alpha, best), beta, True)
                if score > best:
                    best = score
                    self._extend_line(move)
        return best

    def _horizon(self, standing: int, evaluation: int, beta: int) -> int:
        ply = self.board.ply
        if standing >= beta:
            return standing
        self.moves.effort = CHAIN_EFFORT
        plies = self.moves.chain_of_fours(True)
        self.budget.nodes += CHAIN_EFFORT - self.moves.effort
        if plies:
            move = self.moves.winner
            self.table.store(self.board.key, move, WIN - plies, evaluation, 0, LOWER)
            return WIN - ply - plies
        if beta != INFINITE:
            self.table.store(self.board.key, 0, standing, evaluation, 0, UPPER)
        return standing

    def _branch(self, depth: int, alpha: int, beta: int, hint: int) -> int:
        """Try a node's moves: the hint, the candidates, and if all those lose, the remote ones."""
        ply, own = self.board.ply, self.board.turn * CELLS
        threatened = self.board.count[(1 - self.board.turn) * THREATS + MAKES_WIN] > 0
        best = -INFINITE
        tried = 0
        stage = 0
        self.picker.count[ply] = 0
        self.picker.killer[ply + 2] = 0
        move = hint
        while True:
            if stage:
                move = self.picker.next_move()
            if move and not (stage and move == hint) and self._allowed(move):
                reduction = self._reduction(depth, tried) if tried else 0
                if tried and self._is_hopeless(depth, depth - PLY - reduction, best, threatened):
                    return best + WIN - LIKELY if best < -PROVEN else best
                if ply == 0 and self.board.threat[own + move] == MAKES_FIVE:
                    self.line_length[1], score = 0, WIN - 1
                else:
                    cost = PLY - FOUR_EXTENSION * (self.board.threat[own + move] >= MAKES_FOUR)
                    score = self._try(move, depth - cost, reduction, alpha, beta, tried == 0)
                if self.budget.spent:
                    return best
                tried += 1
                best = max(best, score)
                if score > alpha:
                    alpha = score
                    self._extend_line(move)
                    if score >= beta:
                        self.picker.reward(move, depth)
                        return best
            if stage == 0 or not move:
                stage += 1
                if (stage > 1 and best > -PROVEN) or not self._generate(stage, threatened):
                    break
        if threatened and ply:
            return max(best, ply + 4 - WIN)
        return best if tried or ply == 0 else 0

    def _allowed(self, move: int) -> bool:
        if self.board.ply == 0 and self.barred[move]:
            return False
        return self.board.stone[move] == EMPTY and not self.board.is_foul(move)

    def _generate(self, stage: int, threatened: bool) -> bool:
        """Give the picker a stage's moves, or return False after the last stage."""
        start = self.board.ply * MAX_MOVES
        if self.board.ply == 0:
            # The root must find a move even in a lost position, or with its defences barred.
            urgent = self._urgent_root_moves(threatened)
            if urgent and stage == 1:
                self.picker.prepare(urgent)
                return True
            stage -= urgent > 0
        elif threatened:
            if stage == 1:
                self.picker.prepare(self.moves.defences(start))
            return stage == 1
        if stage <= 2:
            self.picker.prepare(self.moves.candidates(start, stage == 2))
        return stage <= 2

    def _urgent_root_moves(self, threatened: bool) -> int:
        turn = self.board.turn
        end = self.moves.threats(0, turn, MAKES_FIVE)
        if not end and self.board.count[(1 - turn) * THREATS + MAKES_FIVE]:
            return self.moves.blocks(0) or self.moves.threats(0, 1 - turn, MAKES_FIVE)
        if not end and threatened:
            return self.moves.defences(0) or self.moves.threats(0, 1 - turn, MAKES_WIN)
        return end

    def _reduction(self, depth: int, tried: int) -> int:
        """How much shallower to search a later move: more, the less the policy expects it."""
        scale = self.logarithm[1 + depth // PLY]
        reduction = (self.picker.surprise() - SURPRISE_ALLOWED) * SURPRISE_REDUCTION // NAT
        reduction += scale * self.logarithm[min(tried + 1, MAX_MOVES - 1)] * LATE_REDUCTION // 256
        return max(0, reduction)

    def _is_hopeless(self, depth: int, reduced: int, best: int, threatened: bool) -> bool:
        """Whether to skip the move just picked, and so all that follow it."""
        if best < -DECIDED:
            return not (threatened or self.thorough) and reduced < -LOSING_PRUNE_BELOW
        unlikely = self.picker.surprise() > PRUNE_SURPRISE + PRUNE_SURPRISE_SLOPE * depth // PLY
        return unlikely or reduced < -PRUNE_BELOW

    def _try(
        self, move: int, depth: int, reduction: int, alpha: int, beta: int, first: bool
    ) -> int:
        """A move's score. A later move must first beat alpha in a cheaper search."""
        key = self.board.key ^ self.board.zobrist[0]
        self.table.expect(key ^ self.board.zobrist[self.board.turn * CELLS + move])
        self.board.play(move)
        principal = beta - alpha > 1
        score = alpha + 1
        if reduction:
            score = -self._node(depth - reduction, -alpha - 1, -alpha)
        if score > alpha and not (first and principal) and not (reduction and depth <= 0):
            score = -self._node(depth, -alpha - 1, -alpha)
        if principal and (first or alpha < score < beta):
            score = -self._node(depth, -beta, -alpha)
        self.board.undo()
        return score

    def _extend_line(self, move: int) -> None:
        ply = self.board.ply
        self.lines[ply * PLIES] = move
        for index in range(self.line_length[ply + 1]):
            self.lines[ply * PLIES + 1 + index] = self.lines[(ply + 1) * PLIES + index]
        self.line_length[ply] = self.line_length[ply + 1] + 1


def _shifted(score: int, plies: int) -> int:
    """The table counts a win's distance from its own node, and the search from the root."""
    return score + plies if score >= DECIDED else score - plies if score <= -DECIDED else score
