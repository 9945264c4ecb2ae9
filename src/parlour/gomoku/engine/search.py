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
        CUT_REDUCTION,
        DECIDED,
        DEFENCE_COST,
        EMPTY,
        EXACT,
        FOUR_COST,
        FUTILITY_BASE,
        FUTILITY_MARGIN,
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
        MAX_REDUCTION,
        NAT,
        NO_HINT_REDUCTION,
        PLIES,
        PLY,
        PROVEN,
        PRUNE_BELOW,
        PV_RELIEF,
        RAZOR_BASE,
        RAZOR_MARGIN,
        SINGULAR_DEPTH,
        SINGULAR_EXTENSION,
        SINGULAR_MARGIN,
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
        """Search the board to a depth in plies, trying the hint first."""
        with cython.nogil:
            self.root_depth = depth
            self.line_length[0] = 0
            self.evaluation.score()  # Later sums build on the root's.
            score = self._branch(depth * PLY, alpha, beta, False, hint, 0, 0)
        return score

    def _node(self, depth: int, alpha: int, beta: int, cut: bool) -> int:
        ply, own = self.board.ply, self.board.turn * THREATS
        self.line_length[ply] = 0

        # 1. Positions that the counts of threats settle.
        if spend(self.budget, 1) or self.board.room == 0 or ply >= MAX_PLY:
            return 0
        if self.board.count[own + MAKES_FIVE]:
            return WIN - ply - 1
        if self.board.count[(own ^ THREATS) + MAKES_FIVE]:
            return self._forced(depth, alpha, beta, cut)
        if self.board.count[own + MAKES_WIN]:
            return WIN - ply - 3
        if alpha >= WIN - ply - 3:
            return WIN - ply - 3
        if beta <= ply + 4 - WIN:
            return ply + 4 - WIN

        # 2. What the table knows. A proof holds at any depth.
        principal = beta - alpha > 1
        entry = self.table.find(self.board.key)
        if entry:
            standing = evaluation = evaluation_of(entry)
            score, bound = _shifted(score_of(entry), -ply), bound_of(entry)
            proof = (score > PROVEN and bound & LOWER) or (score < -PROVEN and bound & UPPER)
            useful = bound & (LOWER if score >= beta else UPPER)
            if useful and not principal and (proof or depth_of(entry) >= depth):
                return score
            if abs(score) < DECIDED and bound & (LOWER if score > standing else UPPER):
                standing = score
        else:
            # The key's low bits break ties, differently for each seed.
            standing = evaluation = self.evaluation.score() + (self.board.key & 3) - 1

        # 3. At the horizon, or far below alpha, only a chain of fours can change the verdict.
        if depth <= 0:
            return self._horizon(standing, evaluation, beta)
        if not principal and abs(beta) < DECIDED:
            if standing + RAZOR_BASE + RAZOR_MARGIN * depth // PLY <= alpha:
                return self._horizon(standing, evaluation, beta)
            if standing - FUTILITY_BASE - FUTILITY_MARGIN * depth // PLY >= beta:
                return standing

        # 4. A new node may be won by fours, which is cheap to find out.
        hint = move_of(entry)
        if not entry:
            score = self._horizon(standing, evaluation, INFINITE)
            if score > PROVEN:
                return score
        if not hint and depth >= 3 * PLY:
            depth -= NO_HINT_REDUCTION

        # 5. The moves.
        extension = self._extension(entry, depth, cut)
        score = self._branch(depth, alpha, beta, cut, hint, extension, 0)
        if not self.budget.spent:
            move = self.lines[ply * PLIES] if score > alpha and self.line_length[ply] else 0
            bound = LOWER if score >= beta else EXACT if score > alpha else UPPER
            self.table.store(self.board.key, move, _shifted(score, ply), evaluation, depth, bound)
        return score

    def _forced(self, depth: int, alpha: int, beta: int, cut: bool) -> int:
        """Block a four. That costs no depth, and only caro ever offers a choice."""
        ply = self.board.ply
        best = ply + 2 - WIN
        for index in range(ply * MAX_MOVES, self.moves.blocks(ply * MAX_MOVES)):
            move = self.moves.cells[index]
            if best < beta and not self.board.is_foul(move):
                score = self._try(move, depth, 0, max(alpha, best), beta, cut, True)
                if score > best:
                    best = score
                    self._extend_line(move)
        return best

    def _horizon(self, standing: int, evaluation: int, beta: int) -> int:
        ply = self.board.ply
        plies = 0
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

    def _extension(self, entry: int, depth: int, cut: bool) -> int:
        """Extra depth for a table move that is singular: much better than all the others."""
        if (
            depth < SINGULAR_DEPTH
            or not move_of(entry)
            or not bound_of(entry) & LOWER
            or depth_of(entry) < depth - 3 * PLY
            or abs(score_of(entry)) >= DECIDED
            or self.board.ply >= 2 * self.root_depth
        ):
            return 0
        bar = score_of(entry) - SINGULAR_MARGIN * depth // PLY
        score = self._branch(depth // 2, bar - 1, bar, cut, 0, 0, move_of(entry))
        self.line_length[self.board.ply] = 0
        return SINGULAR_EXTENSION if score < bar else 0

    def _branch(
        self, depth: int, alpha: int, beta: int, cut: bool, hint: int, extension: int, excluded: int
    ) -> int:
        """Try a node's moves: the hint, the candidates, and if all those lose, the remote ones."""
        ply, own = self.board.ply, self.board.turn * CELLS
        threatened = self.board.count[(1 - self.board.turn) * THREATS + MAKES_WIN] > 0
        principal = beta - alpha > 1
        best = -INFINITE
        tried = 0
        stage = 0
        self.picker.count[ply] = 0
        self.picker.killer[ply + 2] = 0
        move = hint
        while True:
            if stage:
                move = self.picker.next_move()
            if move and not (stage and move == hint) and self._allowed(move, excluded):
                four = self.board.threat[own + move] >= MAKES_FOUR
                remaining = depth - (FOUR_COST if four else DEFENCE_COST if threatened else PLY)
                reduction = self._reduction(depth, tried, principal, cut) if tried else 0
                floor = PRUNE_BELOW if best > -DECIDED else LOSING_PRUNE_BELOW
                if (
                    tried
                    and remaining - reduction < -floor
                    and not (threatened and best < -DECIDED)
                ):
                    return best + WIN - LIKELY if best < -PROVEN else best
                if ply == 0 and self.board.threat[own + move] == MAKES_FIVE:
                    self.line_length[1], score = 0, WIN - 1
                else:
                    remaining += 0 if stage else extension
                    score = self._try(move, remaining, reduction, alpha, beta, cut, tried == 0)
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
        return best if tried or excluded or ply == 0 else 0

    def _allowed(self, move: int, excluded: int) -> bool:
        if move == excluded or (self.board.ply == 0 and self.barred[move]):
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

    def _reduction(self, depth: int, tried: int, principal: bool, cut: bool) -> int:
        """How much shallower to search a later move: more, the less the policy expects it."""
        lateness = self.logarithm[1 + depth // PLY] * self.logarithm[min(tried + 1, MAX_MOVES - 1)]
        reduction = (self.picker.surprise() - SURPRISE_ALLOWED) * SURPRISE_REDUCTION // NAT
        reduction += lateness * LATE_REDUCTION // 256
        reduction += CUT_REDUCTION if cut else -PV_RELIEF if principal else 0
        return max(0, min(reduction, MAX_REDUCTION))

    def _try(
        self, move: int, depth: int, reduction: int, alpha: int, beta: int, cut: bool, first: bool
    ) -> int:
        """A move's score. A later move must first beat alpha in a cheaper search."""
        key = self.board.key ^ self.board.zobrist[0]
        self.table.expect(key ^ self.board.zobrist[self.board.turn * CELLS + move])
        self.board.play(move)
        principal = beta - alpha > 1
        score = alpha + 1
        if reduction:
            score = -self._node(depth - reduction, -alpha - 1, -alpha, True)
        if score > alpha and not (first and principal) and not (reduction and depth <= 0):
            score = -self._node(depth, -alpha - 1, -alpha, not cut)
        if principal and (first or alpha < score < beta):
            score = -self._node(depth, -beta, -alpha, False)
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
