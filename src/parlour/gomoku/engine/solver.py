"""Proves wins by any run of threats, by depth-first proof-number search.

A move is a threat if a chain of fours would follow were it ignored. Each position has two
numbers, the effort that it should take to prove that the side to move wins, and that it loses.
To win, one move must do, so the first is the least of its children's. To lose, all must fail,
so the second is their sum. The defender "wins" when the threats run out.

Plain proof numbers make idle fours look best, since each leaves one reply. So a child's number
is scaled by how far the move surprises the policy, and fours are dearer still.
"""

from typing import Any

import cython

from parlour.gomoku.engine.chains import Chains
from parlour.gomoku.engine.proof_table import ProofTable
from parlour.gomoku.engine.search import Search

if not cython.compiled:
    from math import exp, inf, log, pow

    from parlour.gomoku.engine.constants import (
        CELLS,
        FOUR,
        MAKES_FOUR,
        MARGIN,
        MAX_MOVES,
        MAX_PLY,
        NAT,
        QUIET,
        SCORE_SCALE,
        SOLVER_ALONG_GAP,
        SOLVER_ATTACK_FATIGUE,
        SOLVER_ATTACK_FOUR,
        SOLVER_ATTACK_GUESS,
        SOLVER_ATTACK_SCALE,
        SOLVER_ATTACK_STEP,
        SOLVER_CHAIN_EFFORT,
        SOLVER_DEFENCE_FATIGUE,
        SOLVER_DEFENCE_FOUR,
        SOLVER_DEFENCE_FOUR_GUESS,
        SOLVER_DEFENCE_GUESS,
        SOLVER_DEFENCE_SCALE,
        SOLVER_GLOOM,
        SOLVER_HAS_WON,
        SOLVER_MOST_SURPRISE,
        SOLVER_PATIENCE,
        SOLVER_QUIET_GUESS,
        SOLVER_REFUTATION,
        SOLVER_REFUTATION_GUESS,
        SOLVER_SLACK,
        SOLVER_WINNING,
        SOLVER_WON_AFTER,
        SOLVER_WON_AGAINST,
        STRIDE,
        TWO,
    )
    from parlour.gomoku.engine.native import spend, wipe


class Solver:
    """Borrows a search's board, evaluation, budget and barred moves."""

    if not cython.compiled:
        path: list[Any]  # An Entry for each ply.
        children: list[Any]  # A ply's start at `ply * MAX_MOVES`, the likeliest first.
        ratings: list[int]
        marks: list[int]
        has_won: list[int]  # By cell: whether the attacker has won there.
        won_against: list[int]  # By the defender's last move: the attack that last won.
        won_after: list[int]  # The same, by the attacker's own last move.

    def __init__(self, search: Search, attacker: int, positions: int) -> None:
        self.search, self.board, self.moves = search, search.board, search.moves
        self.budget = search.budget
        self.chains, self.table = Chains(search.moves), ProofTable(positions)
        self.attacker = attacker
        # The defender tries first the move that looks hardest to beat, which finds most wins
        # soonest; or, if exhaustive, the one that leaves fewest threats, which closes dead ends.
        self.exhaustive = False

    def solve(self) -> int | None:
        """Plies to the attacker's win, which may not be the shortest, or 0 if threats fail.

        None if the budget ran out first. Another call goes on from there.
        """
        with cython.nogil:
            self._visit(inf, inf, self.budget.node_limit)
        node: Any = cython.address(self.path[self.board.ply])
        if node.win and node.loss:
            return None
        return node.plies if (node.win == 0) == (self.board.turn == self.attacker) else 0

    def line(self) -> tuple[list[int], int]:
        """A proven win against the longest defence until only fours remain, and their plies."""
        line: list[int] = []
        while (plies := self.solve()) and self.path[self.board.ply].move:
            line.append(self.path[self.board.ply].move)
            self.board.play(self.path[self.board.ply].move)
        for _ in line:
            self.board.undo()
        return line, plies or 0

    def _visit(self, win_limit: float, loss_limit: float, until: int) -> None:
        """Work on this position until it is settled, or a number or the nodes reach a limit."""
        ply, before = self.board.ply, self.budget.nodes
        node: Any = cython.address(self.path[ply])
        known = self.table.find(self.board.key)
        fresh = not known
        if fresh:
            node.key = self.board.key
            node.work = node.opened = node.plies = node.move = 0
        else:
            node[0] = known[0]
        if fresh or (node.win and node.loss):
            children = cython.address(self.children[ply * MAX_MOVES])
            if (not fresh and self.table.fetch_children(node, children)) or self._expand():
                self._recall()
                self._descend(win_limit, loss_limit, until, fresh and node.count > 1)
        spend(self.budget, 1 + self.chains.played)
        self.chains.played = 0
        node.work += self.budget.nodes - before
        self.table.store(node)

    def _descend(self, win_limit: float, loss_limit: float, until: int, may_leave: bool) -> None:
        """Visit children until a limit is met.

        A known position visits one at least, lest rounding keep the search in a loop. So does a
        position with only one, which is usually a block: the network does not judge those.
        """
        ply, attacking = self.board.ply, self.board.turn == self.attacker
        node: Any = cython.address(self.path[ply])
        while True:
            # 1. This position's numbers, and the child to visit.
            best = -1
            win = least = second = inf
            loss = 0.0
            for index in range(node.count):
                child: Any = cython.address(self.children[ply * MAX_MOVES + index])
                if child.win:
                    cost = child.loss * child.scale
                    win, loss = min(win, cost), loss + child.win
                    if not self.exhaustive:
                        cost = (cost if attacking else child.scale / child.win) * child.fatigue
                    second = min(second, max(cost, least))
                    if cost < least or best < 0:
                        best, least = index, cost

            # 2. Every move has failed, or a limit is met.
            if best < 0:
                if attacking or not self._list_overlooked():
                    self._settle(False, node.plies, node.move)
                    return
                continue
            node.win, node.loss = min(win, 1e30), min(loss, 1e30)
            beyond = win >= win_limit or loss >= loss_limit or self.budget.nodes >= until
            if self.budget.spent or (may_leave and beyond):
                return
            may_leave = True

            # 3. Visit the child until it falls a little behind the runner-up.
            child = cython.address(self.children[ply * MAX_MOVES + best])
            node.opened = max(node.opened, best + 1)
            limit = inf
            if attacking or self.exhaustive:
                limit = child.loss * min(win_limit / win, second / least * SOLVER_SLACK / 100)
            end = until
            if second < inf:
                end = min(until, self.budget.nodes + SOLVER_PATIENCE + child.work // 2)
            self.board.play(child.cell)
            self._visit(loss_limit - loss + child.win, limit, end)
            self.board.undo()
            self._learn(child, cython.address(self.path[ply + 1]))
            if child.loss == 0:
                self._settle(True, self.path[ply + 1].plies + 1, child.cell)
                return

    def _recall(self) -> None:
        """Bring the visited children up to date from the table."""
        ply, own = self.board.ply, self.board.turn * CELLS
        for index in range(min(self.path[ply].opened, self.path[ply].count)):
            child: Any = cython.address(self.children[ply * MAX_MOVES + index])
            key = self.board.key ^ self.board.zobrist[0] ^ self.board.zobrist[own + child.cell]
            known = self.table.find(key)
            if known and known.loss:
                self._learn(child, known)
            elif known:  # It wins, as the next visit will find.
                child.win, child.loss = 1e30, 1e-30

    def _learn(self, child: Any, known: Any) -> None:
        node: Any = cython.address(self.path[self.board.ply])
        child.win, child.loss, child.work = known.win, known.loss, known.work
        # Numbers alone would let one endless line keep the search from its rivals.
        attacking = self.board.turn == self.attacker
        power = SOLVER_ATTACK_FATIGUE if attacking else SOLVER_DEFENCE_FATIGUE
        child.fatigue = pow(1 + 1.0 * known.work / SOLVER_PATIENCE, power / 100.0)
        if known.win == 0 and known.plies >= node.plies:
            node.plies, node.move = known.plies + 1, child.cell

    def _settle(self, won: bool, plies: int, move: int) -> None:
        ply = self.board.ply
        node: Any = cython.address(self.path[ply])
        node.win, node.loss = 0 if won else inf, inf if won else 0
        node.plies, node.move = plies, move
        if won and move and self.board.turn == self.attacker:
            self.has_won[move] = True
            self.won_against[self.board.played[ply + 1]] = move
            self.won_after[self.board.played[ply]] = move

    def _expand(self) -> bool:
        """List the children, or settle the position and return False."""
        if self.board.turn != self.attacker:
            end = self._defences() if self.board.ply < MAX_PLY else -1
            if end < 0:
                self._settle(True, 0, 0)
                return False
        else:
            # At the root, the chain might start with a barred move.
            plies = self.chains.find(SOLVER_CHAIN_EFFORT, False) if self.board.ply else 0
            if plies:
                self._settle(True, plies, 0)
                return False
            end = self._attacks()
        self._list(end)
        return True

    def _attacks(self) -> int:
        """The moves that may be threats: each adds to a line, or forestalls a counter-four."""
        start = end = self.board.ply * MAX_MOVES
        if self.moves.is_pressed():
            return self.moves.replies(start)
        for index in range(start, self.moves.candidates(start, False)):
            cell = self.moves.cells[end] = self.moves.cells[index]
            useful = False
            for line in range(4):  # Board.line_class, written out: the calls cost 3% of a proof.
                at = (self.board.shapes[cell] >> line * 16 & 0xFFFF) * 2 + self.attacker
                useful |= self.board.patterns.class_of[at] >= TWO
                useful |= self.board.patterns.class_of[at ^ 1] >= FOUR
            end += useful
        return end

    def _defences(self) -> int:
        """The moves that may meet the threat; or -1 if there is none, or the defender is first."""
        start = end = self.board.ply * MAX_MOVES
        if not self._threat():
            return -1
        if self.moves.is_pressed():
            return -1 if self.chains.find(SOLVER_CHAIN_EFFORT, False) else self.moves.replies(start)
        wipe(self.marks, CELLS)
        self.board.skip_turn()
        self.chains.mark_breakers(0, self.marks)
        self.board.skip_turn()
        if self.chains.find(SOLVER_CHAIN_EFFORT, False):
            return -1
        for cell in range(MARGIN * STRIDE, (MARGIN + self.board.size) * STRIDE):
            self.moves.cells[end] = cell
            end += self.marks[cell]
        return end

    def _threat(self) -> int:
        """The attacker's win by fours, were the defender to pass."""
        self.board.skip_turn()
        plies = self.chains.find(SOLVER_CHAIN_EFFORT, True)
        self.board.skip_turn()
        return plies

    def _list_overlooked(self) -> bool:
        """The listed defences all lose. Try the threat against every other move on the board.

        This makes the proof sound, whatever the list left out. Any move that holds is added.
        """
        node: Any = cython.address(self.path[self.board.ply])
        start = self.board.ply * MAX_MOVES
        node.plies = max(node.plies, self._threat() + 1)
        if self.moves.is_pressed():  # Then the list was exact.
            return False
        listed = node.count
        wipe(self.marks, CELLS)
        for index in range(listed):
            self.marks[self.children[start + index].cell] = True
        for index in range(start, self.moves.candidates(self.moves.candidates(start, False), True)):
            cell = self.moves.cells[index]
            if self.marks[cell] or self.board.is_foul(cell):
                continue
            self.board.play(cell)
            self.chains.played += 1
            plies = self.chains.replay(0)
            self.board.undo()
            node.plies = max(node.plies, plies + 1)
            if not plies:
                self.children[start + node.count].cell = cell
                self._guess(cython.address(self.children[start + node.count]), 0, 0, False)
                node.count += 1
        if node.count > listed:
            self.table.keep_children(node, cython.address(self.children[start]))
            return True
        return False

    def _list(self, end: int) -> None:
        """Make children of the legal moves just generated, the likeliest first."""
        start = self.board.ply * MAX_MOVES
        count = 0
        for index in range(start, end):
            cell = self.moves.cells[start + count] = self.moves.cells[index]
            count += not (self.board.is_foul(cell) or (start == 0 and self.search.barred[cell]))
        top = self.ratings[0] = 0
        gloom = 0.0
        if count > 1:
            cells = cython.address(self.moves.cells[start])
            self.search.evaluation.rate(cells, self.ratings, count, SOLVER_ALONG_GAP)
            top = self.ratings[0]
            score = self.search.evaluation.score() * (1 if self.board.turn == self.attacker else -1)
            gloom = 1.0 * max(0, min(2 * SOLVER_WINNING, SOLVER_WINNING - score)) / SCORE_SCALE
        for index in range(count):
            top = max(top, self.ratings[index])
        total = 0.0
        for index in range(count):
            total += exp(1.0 * (self.ratings[index] - top) / NAT)
        total = log(max(total, 1))
        children: Any = cython.address(self.children[start])
        for index in range(count):
            children[index].cell = self.moves.cells[start + index]
            surprise = min(SOLVER_MOST_SURPRISE, total + 1.0 * (top - self.ratings[index]) / NAT)
            self._guess(cython.address(children[index]), surprise, gloom, count == 1)
            new, place = children[index], index
            cost = new.loss * new.scale
            while place and children[place - 1].loss * children[place - 1].scale > cost:
                children[place] = children[place - 1]
                place -= 1
            children[place] = new
        self.path[self.board.ply].count = count
        self.table.keep_children(cython.address(self.path[self.board.ply]), children)

    def _guess(self, child: Any, surprise: float, gloom: float, only: bool) -> None:
        """Fill in an unvisited child. Surprise and gloom are in nats."""
        ply, threat = self.board.ply, self.board.threat_at(child.cell, self.board.turn)
        four = threat >= MAKES_FOUR and not only
        proof = SOLVER_GLOOM * gloom
        child.work, child.fatigue = 0, 1
        if self.board.turn != self.attacker:
            proof -= SOLVER_DEFENCE_GUESS * surprise + SOLVER_DEFENCE_FOUR_GUESS * four
            child.scale = exp((SOLVER_DEFENCE_SCALE * surprise + SOLVER_DEFENCE_FOUR * four) / 100)
            child.win, child.loss = exp(proof / 100), SOLVER_REFUTATION
            return
        # What won in a neighbouring line will probably win here.
        if self.won_against[self.board.played[ply + 1]] == child.cell:
            surprise *= SOLVER_WON_AGAINST / 100.0
        elif self.won_after[self.board.played[ply]] == child.cell:
            surprise *= SOLVER_WON_AFTER / 100.0
        elif self.has_won[child.cell]:
            surprise *= SOLVER_HAS_WON / 100.0
        proof += SOLVER_ATTACK_GUESS * surprise + SOLVER_QUIET_GUESS * (
            threat == QUIET and not only
        )
        toll = SOLVER_ATTACK_STEP * (not only) + SOLVER_ATTACK_FOUR * four
        child.scale = exp((SOLVER_ATTACK_SCALE * surprise + toll) / 100)
        child.win, child.loss = exp(-SOLVER_REFUTATION_GUESS * surprise / 100), exp(proof / 100)
