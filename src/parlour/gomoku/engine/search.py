"""Principal variation search, steered by the policy.

Scores are fail-soft and seen by the side to move. A score beyond PROVEN is a proof: a node
claims a proven loss only when it has tried every legal move that does not lose at once. Where
it has skipped some, it claims no more than LIKELY.
"""

import cython

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.budget import Budget
from parlour.gomoku.engine.corrections import Corrections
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
        CORRECTION_CHAIN_DEPTH,
        CORRECTION_LEAD,
        DECIDED,
        EMPTY,
        EXACT,
        FINISHED,
        FUTILITY_CREDIT,
        HINT,
        HINTLESS_DEPTH,
        HINTLESS_REDUCTION,
        INFINITE,
        LEAST_COST,
        LIKELY,
        LOSING_PRUNE_BELOW,
        LOWER,
        MAKES_FIVE,
        MAKES_WIN,
        MAX_MOVES,
        MAX_PLY,
        NEAR,
        PLIES,
        PLY,
        PROVEN,
        REMOTE,
        SHORTLIST,
        SHORTLIST_DEPTH,
        UNSEARCHED,
        UPPER,
        URGENT,
        USUAL_BREADTH,
        WIN,
    )
    from parlour.gomoku.engine.native import (
        bound_of,
        bounded,
        can_make,
        depth_of,
        faces,
        fall_of,
        move_of,
        pack_verdict,
        rise_of,
        score_of,
        spend,
        value_of,
        verdict_of,
    )
    from parlour.gomoku.engine.selectivity import (
        extension,
        futility_margin,
        is_unlikely,
        late_reduction,
        move_cost,
        principal_extension,
        tempered,
    )


class Search:
    """One thread's search. Only the table is shared."""

    if not cython.compiled:
        barred: list[bool]  # Moves that the root may not play.
        lines: list[int]  # For each ply, the best line from it.
        line_length: list[int]
        ceiling: list[int]  # By ply: the most depth that a node may have, so that every line ends.
        logarithm: list[int]

    def __init__(self, board: Board, network: Network | None, table: Table) -> None:
        self.board, self.table = board, table
        self.budget = Budget(None)
        self.thorough = False  # Skip no defence of a lost position, to turn LIKELY into a proof.
        self.moves = Moves(board)
        self.evaluation = Evaluation(board, network)
        self.picker = Picker(self.moves, self.evaluation)
        self.corrections = Corrections(board)
        for number in range(1, MAX_MOVES):
            self.logarithm[number] = round(16 * log(number))

    def forget(self) -> None:
        """Forget what earlier searches taught this thread."""
        self.picker.forget()
        self.corrections.forget()

    def bar(self, cells: list[int]) -> None:
        """Forbid these moves at the root, in place of any that were forbidden before."""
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
        ply = self.board.ply
        self.line_length[ply] = 0

        # 1. Positions that the counts of threats settle.
        if spend(self.budget, 1) or self.board.room == 0 or ply >= MAX_PLY:
            return 0
        if can_make(self.board, MAKES_FIVE):
            return WIN - ply - 1
        if faces(self.board, MAKES_FIVE):
            return self._forced(depth, alpha, beta)
        if can_make(self.board, MAKES_WIN):
            return WIN - ply - 3
        if alpha >= WIN - ply - 3:
            return WIN - ply - 3
        if beta <= ply + 4 - WIN:
            return ply + 4 - WIN

        # 2. What the table knows. A proof holds at any depth.
        principal = beta - alpha > 1
        threatened = faces(self.board, MAKES_WIN)
        entry = self.table.find(self.board.key)
        searched = 0  # The depth to which the table backs `standing`.
        score, bound = _shifted(score_of(entry), -ply), bound_of(entry)
        is_new = bound == UNSEARCHED
        verdict = verdict_of(entry) if entry else self._ask_network()
        if not is_new:
            proof = (score > PROVEN and bound & LOWER) or (score < -PROVEN and bound & UPPER)
            useful = bound & (LOWER if score >= beta else UPPER)
            deep = depth_of(entry) >= depth and not (self.thorough and abs(score) >= DECIDED)
            if useful and not principal and (proof or deep):
                return score
        standing = value = bounded(value_of(verdict) + self.corrections.amount())
        if not is_new and abs(score) < DECIDED and bound & (LOWER if score > standing else UPPER):
            searched = depth_of(entry) if bound & LOWER else 0
            standing = score

        # 3. A risky node gets more depth, and a calm one less, as does one with no good move yet.
        asked, selective = max(0, depth), not principal and abs(beta) < DECIDED
        if abs(beta) < DECIDED:
            if principal:
                depth += principal_extension(fall_of(verdict), rise_of(verdict))
            else:
                if depth >= HINTLESS_DEPTH and not move_of(entry):
                    depth -= HINTLESS_REDUCTION
                depth += extension(standing - beta, fall_of(verdict), rise_of(verdict))
            depth = min(depth, self.ceiling[ply])

        # 4. At the horizon only a chain of fours is tried. A node far above beta is not searched.
        if depth <= 0:
            if not is_new and abs(score_of(entry)) < DECIDED:
                return standing  # Its fours have been tried.
            score = self._horizon(standing, verdict, beta)
            if score > PROVEN:
                self._learn(value, score, alpha, beta, CORRECTION_CHAIN_DEPTH)
            return score
        unseen = depth - searched * FUTILITY_CREDIT // PLY
        if selective and standing - futility_margin(unseen, threatened, fall_of(verdict)) >= beta:
            return standing

        # 5. A new node may be won by fours, which is cheap to find out.
        if is_new:
            score = self._horizon(standing, verdict, INFINITE)
            if score > PROVEN:
                return score

        # 6. The moves.
        score = self._branch(depth, alpha, beta, move_of(entry))
        if not self.budget.spent:
            self._learn(value, score, alpha, beta, depth)
            score = score if principal else tempered(score, beta, depth)
            move = self.lines[ply * PLIES] if score > alpha and self.line_length[ply] else 0
            bound = LOWER if score >= beta else EXACT if score > alpha else UPPER
            self.table.store(self.board.key, move, _shifted(score, ply), verdict, asked, bound)
        return score

    def _ask_network(self) -> int:
        """The network's verdict. It goes into the table, as each deeper search would ask again."""
        # The key's low bits break ties, differently for each seed.
        value = self.evaluation.score() + (self.board.key & 3) - 1
        verdict = pack_verdict(value, self.evaluation.fall, self.evaluation.rise)
        self.table.store(self.board.key, 0, 0, verdict, 0, UNSEARCHED)
        return verdict

    def _learn(self, value: int, score: int, alpha: int, beta: int, depth: int) -> None:
        """Correct the network if a score, which may be only a bound, shows that its value erred."""
        erred = score > alpha if score > value else score < beta
        if erred and abs(value) < CORRECTION_LEAD:
            self.corrections.learn(score - value, depth)

    def _forced(self, depth: int, alpha: int, beta: int) -> int:
        """Block a four. That costs no depth, and only caro ever offers a choice."""
        ply = self.board.ply
        best = ply + 2 - WIN
        self.ceiling[ply + 1] = self.ceiling[ply]
        for index in range(ply * MAX_MOVES, self.moves.blocks(ply * MAX_MOVES)):
            move = self.moves.cells[index]
            if best < beta and not self.board.is_foul(move):
                score = self._try(move, depth, 0, max(alpha, best), beta, True)
                if score > best:
                    best = score
                    self._extend_line(move)
        return best

    def _horizon(self, standing: int, verdict: int, beta: int) -> int:
        ply = self.board.ply
        if standing >= beta:
            return standing
        self.moves.effort = CHAIN_EFFORT
        plies = self.moves.chain_of_fours(True)
        self.budget.nodes += CHAIN_EFFORT - self.moves.effort
        if plies:
            self.table.store(self.board.key, self.moves.winner, WIN - plies, verdict, 0, LOWER)
            return WIN - ply - plies
        if beta != INFINITE:
            self.table.store(self.board.key, 0, standing, verdict, 0, UPPER)
        return standing

    def _branch(self, depth: int, alpha: int, beta: int, hint: int) -> int:
        """Try a node's moves: the hint, the likely ones, and others only while all lose."""
        ply, own = self.board.ply, self.board.turn * CELLS
        threatened = faces(self.board, MAKES_WIN)
        best = -INFINITE
        tried = 0
        stage = HINT
        self.picker.start()
        if hint and ply:
            self.picker.recall()  # This sets the breadth, on which the cost of a move depends.
        move = hint
        while True:
            if stage != HINT:
                move = self.picker.next_move()
            if move and (stage == HINT or move != hint) and self._allowed(move):
                reduction = self._reduction(depth, tried, threatened) if tried else 0
                if tried and self._is_hopeless(depth, depth - PLY - reduction, best, threatened):
                    return best + WIN - LIKELY if best < -PROVEN else best
                threat = self.board.threat[own + move]
                if ply == 0 and threat == MAKES_FIVE:
                    self.line_length[1], score = 0, WIN - 1
                else:
                    breadth = self.picker.breadth[ply] if ply else USUAL_BREADTH
                    cost = move_cost(threat, threatened, breadth)
                    self.ceiling[ply + 1] = depth - LEAST_COST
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
            if stage == HINT or not move:
                stage = self._next_stage(stage, depth, best, threatened)
                if stage == FINISHED:
                    break
        if threatened and ply:
            return max(best, ply + 4 - WIN)
        return best if tried or ply == 0 else 0

    def _allowed(self, move: int) -> bool:
        if self.board.ply == 0 and self.barred[move]:
            return False
        return self.board.stone[move] == EMPTY and not self.board.is_foul(move)

    def _next_stage(self, stage: int, depth: int, best: int, threatened: bool) -> int:
        """Give the picker the next moves that the node needs, and return their stage."""
        ply, start = self.board.ply, self.board.ply * MAX_MOVES
        holds = stage != HINT and best > (-DECIDED if stage == SHORTLIST else -PROVEN)
        if holds or stage == REMOTE:
            return FINISHED
        if stage == HINT and ply and (threatened or depth <= SHORTLIST_DEPTH):
            if not self.picker.recall():
                self.picker.shortlist(
                    self.moves.defences(start)
                    if threatened
                    else self.moves.candidates(start, False)
                )
            return SHORTLIST
        if stage < URGENT and (threatened or ply == 0):
            end = self.moves.defences(start) if ply else self._urgent_root_moves(threatened)
            if end - start > self.picker.count[ply]:
                self.picker.prepare(end)
                return URGENT
        # The root must find a move even in a lost position, or with its defences barred.
        if threatened and ply:
            return FINISHED
        self.picker.prepare(self.moves.candidates(start, stage == NEAR))
        return REMOTE if stage == NEAR else NEAR

    def _urgent_root_moves(self, threatened: bool) -> int:
        turn = self.board.turn
        end = self.moves.threats(0, turn, MAKES_FIVE)
        if not end and faces(self.board, MAKES_FIVE):
            return self.moves.blocks(0) or self.moves.threats(0, 1 - turn, MAKES_FIVE)
        if not end and threatened:
            return self.moves.defences(0) or self.moves.threats(0, 1 - turn, MAKES_WIN)
        return end

    def _reduction(self, depth: int, tried: int, threatened: bool) -> int:
        lateness = self.logarithm[1 + depth // PLY] * self.logarithm[min(tried + 1, MAX_MOVES - 1)]
        return late_reduction(self.picker.surprise(), lateness, threatened, self.board.ply == 0)

    def _is_hopeless(self, depth: int, reduced: int, best: int, threatened: bool) -> bool:
        """Whether to skip the move just picked, and so all that follow it."""
        if best < -DECIDED:
            return not (threatened or self.thorough) and reduced < -LOSING_PRUNE_BELOW
        return is_unlikely(self.picker.surprise(), depth, reduced, threatened)

    def _try(
        self, move: int, depth: int, reduction: int, alpha: int, beta: int, first: bool
    ) -> int:
        """A move's score. A later move must first beat alpha in a cheaper search."""
        key = self.board.key ^ self.board.move_key(move)
        principal = beta - alpha > 1
        self.table.expect(key)
        if depth > reduction:
            self.picker.shortlists.expect(key)
        self.board.play(move)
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
