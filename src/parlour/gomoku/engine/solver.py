"""Proves wins by any run of threats, by depth-first proof-number search.

A move is a threat if a chain of fours would follow were it ignored. Each position has two
numbers, the effort that it should take to prove that the side to move wins, and that it loses.
To win, one move must do, so the first is the least of its children's. To lose, all must fail,
so the second is their sum. The defender "wins" when the threats run out.
"""

from typing import Any

import cython

from parlour.gomoku.engine.chains import Chains
from parlour.gomoku.engine.guesses import Guesses
from parlour.gomoku.engine.proof_table import ProofTable
from parlour.gomoku.engine.search import Search

if not cython.compiled:
    from math import inf, pow

    from parlour.gomoku.engine.constants import (
        CELLS,
        FOUR,
        MAKES_FIVE,
        MAKES_FOUR,
        MARGIN,
        MAX_MOVES,
        MAX_PLY,
        SOLVER_ATTACK_FATIGUE,
        SOLVER_CHAIN_EFFORT,
        SOLVER_DEFENCE_FATIGUE,
        SOLVER_PATIENCE,
        SOLVER_SLACK,
        STRIDE,
        TWO,
    )
    from parlour.gomoku.engine.native import spend, wipe


class Solver:
    """Borrows a search's board, evaluation, budget and barred moves."""

    if not cython.compiled:
        path: list[Any]  # An Entry for each ply.
        children: list[Any]  # A ply's start at `ply * MAX_MOVES`.
        marks: list[int]
        precedents: list[int]  # By ply: the key of a like position, whose proof is tried first.

    def __init__(self, search: Search, attacker: int, positions: int) -> None:
        self.search, self.board, self.moves = search, search.board, search.moves
        self.budget = search.budget
        self.chains, self.table = Chains(search.moves), ProofTable(positions)
        self.attacker, self.guesses = attacker, Guesses(search.evaluation, attacker)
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
            node.work = node.plies = node.move = 0
        else:
            node[0] = known[0]
        if fresh or (node.win and node.loss):
            children = cython.address(self.children[ply * MAX_MOVES])
            kept = not fresh and self.table.fetch_children(node, children)
            if kept or self._expand():
                if not fresh:
                    self._recall(not kept)
                self._descend(win_limit, loss_limit, until, fresh and node.count > 1)
        spend(self.budget, 1 + self.chains.played)
        self.chains.played = 0
        node.work += self.budget.nodes - before
        self.table.store(node)

    def _descend(self, win_limit: float, loss_limit: float, until: int, may_leave: bool) -> None:
        """Visit children until a limit is met.

        A position that was seen before visits at least one child, or rounding could keep the search
        in a loop. So does one with a single child, usually a block, which the network cannot judge.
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
            limit = inf
            if attacking or self.exhaustive:
                limit = child.loss * min(win_limit / win, second / least * SOLVER_SLACK / 100)
            end = until
            if second < inf:
                end = min(until, self.budget.nodes + SOLVER_PATIENCE + child.work // 2)
            self.table.expect(self.board.key ^ self.board.move_key(child.cell))
            self.precedents[ply + 1] = self._precedent(child.cell)
            self.table.expect(self.precedents[ply + 1])
            self.board.play(child.cell)
            self._visit(loss_limit - loss + child.win, limit, end)
            self.board.undo()
            self._learn(child, cython.address(self.path[ply + 1]))
            self.table.update_child(node, best, child)
            if child.loss == 0:
                self._settle(True, self.path[ply + 1].plies + 1, child.cell)
                return

    def _precedent(self, cell: int) -> int:
        """The key of a position like the one after this move, which may be proved already.

        A precedent follows the same moves. A new one starts at a defence that has been beaten.
        """
        ply = self.board.ply
        key = self.precedents[ply] ^ self.board.move_key(cell)
        if self.board.turn == self.attacker:
            # Once an idle four is blocked, the defender has the same choice again.
            blocks = self.board.threat_at(cell, 1 - self.attacker) == MAKES_FIVE
            return self.path[ply - 1].key if blocks and ply and not self.table.find(key) else key
        if self.board.threat_at(cell, self.board.turn) >= MAKES_FOUR:
            return key
        known = self.table.find(key)
        if known and known.win == 0:
            return key
        work = 0
        for index in range(self.path[ply].count):
            beaten: Any = cython.address(self.children[ply * MAX_MOVES + index])
            if beaten.win == 0 and beaten.work > work:
                key, work = self.board.key ^ self.board.move_key(beaten.cell), beaten.work
        return key

    def _recall(self, relisted: bool) -> None:
        """Bring the open, visited children up to date. In a new list, any may have been visited."""
        start = end = self.board.ply * MAX_MOVES
        for index in range(start, start + self.path[self.board.ply].count):
            child: Any = cython.address(self.children[index])
            if relisted or (child.work and child.win):
                self.table.expect(self.board.key ^ self.board.move_key(child.cell))
                self.moves.cells[end] = index
                end += 1
        for index in range(start, end):
            child = cython.address(self.children[self.moves.cells[index]])
            known = self.table.find(self.board.key ^ self.board.move_key(child.cell))
            if known and known.loss:
                self._learn(child, known)
            elif known:  # It wins, as the next visit will find.
                child.win, child.loss = 1e30, 1e-30

    def _learn(self, child: Any, known: Any) -> None:
        node: Any = cython.address(self.path[self.board.ply])
        if child.work != known.work:
            # Without fatigue, one endless line with low numbers could take all the search's time.
            attacking = self.board.turn == self.attacker
            power = SOLVER_ATTACK_FATIGUE if attacking else SOLVER_DEFENCE_FATIGUE
            child.fatigue = pow(1 + 1.0 * known.work / SOLVER_PATIENCE, power / 100.0)
        child.win, child.loss, child.work = known.win, known.loss, known.work
        if known.win == 0 and known.plies >= node.plies:
            node.plies, node.move = known.plies + 1, child.cell

    def _settle(self, won: bool, plies: int, move: int) -> None:
        ply = self.board.ply
        node: Any = cython.address(self.path[ply])
        node.win, node.loss = 0 if won else inf, inf if won else 0
        node.plies, node.move = plies, move
        if won and move and self.board.turn == self.attacker:
            self.guesses.note_win(move)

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
        """The listed defences all lose. Try the threat against every other move that may touch it.

        This makes the proof sound, whatever the list left out. Any move that holds is added.
        """
        node: Any = cython.address(self.path[self.board.ply])
        start = self.board.ply * MAX_MOVES
        node.plies = max(node.plies, self._threat() + 1)
        if self.moves.is_pressed():  # Then the list was exact.
            return False
        listed = node.count
        self._mark_unlisted()
        for index in range(start, self.moves.candidates(self.moves.candidates(start, False), True)):
            cell = self.moves.cells[index]
            if not self.marks[cell] or self.board.is_foul(cell):
                continue
            self.board.play(cell)
            self.chains.played += 1
            plies = self.chains.replay(0)
            self.board.undo()
            node.plies = max(node.plies, plies + 1)
            if not plies:
                child = cython.address(self.children[start + node.count])
                self.guesses.fill(child, cell, 0, 0, False)
                node.count += 1
        if node.count > listed:
            self.table.keep_children(node, cython.address(self.children[start]))
            return True
        return False

    def _mark_unlisted(self) -> None:
        """Mark the cells that may touch the threat just found, and are not yet listed defences."""
        wipe(self.marks, CELLS)
        self.board.skip_turn()
        has_zone = self.chains.mark_zone(0, self.marks)
        self.board.skip_turn()
        if not has_zone:  # A foul is in question, so a stone anywhere may matter.
            for cell in range(CELLS):
                self.marks[cell] = True
        start = self.board.ply * MAX_MOVES
        for index in range(self.path[self.board.ply].count):
            self.marks[self.children[start + index].cell] = False

    def _list(self, end: int) -> None:
        """Make children of the legal moves just generated."""
        start = self.board.ply * MAX_MOVES
        count = 0
        for index in range(start, end):
            cell = self.moves.cells[start + count] = self.moves.cells[index]
            count += not (self.board.is_foul(cell) or (start == 0 and self.search.barred[cell]))
        known = self.table.find(self.precedents[self.board.ply])
        favourite = known.move if known and known.win == 0 else 0
        children = cython.address(self.children[start])
        self.guesses.fill_all(children, cython.address(self.moves.cells[start]), count, favourite)
        self.path[self.board.ply].count = count
        self.table.keep_children(cython.address(self.path[self.board.ply]), children)
