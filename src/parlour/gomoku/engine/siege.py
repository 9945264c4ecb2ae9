"""Proves wins by any run of threats, quiet ones included, by best-first search.

A move is a threat if a chain of fours would follow were it ignored. Each node has an estimate
of the work that its proof needs: 0 once it is proven, and INFINITE once it is refuted. The
attacker pays a toll for each move, by how much it surprises the policy, and takes the cheapest
way. The defender takes the dearest. Proof numbers, which add up all the defences, do worse here:
they make idle fours look best, since each leaves a single reply.
"""

import cython

from parlour.gomoku.engine.prover import Prover
from parlour.gomoku.engine.search import Search

if not cython.compiled:
    from parlour.gomoku.engine.constants import (
        CELLS,
        EXACT,
        INFINITE,
        MAKES_FIVE,
        MAX_MOVES,
        NAT,
        SIEGE_DEFENCES,
        SIEGE_FOURS,
        SIEGE_GLOOM,
        SIEGE_PLIES,
        SIEGE_SLACK,
        SIEGE_TOLL,
        SIEGE_WON,
        THREATS,
    )
    from parlour.gomoku.engine.native import depth_of, score_of, spend


class Siege:
    """Borrows a search's board, policy, table, budget and barred moves."""

    if not cython.compiled:
        cells: list[int]  # For each ply, the children and what is known of them.
        works: list[int]
        tolls: list[int]
        lengths: list[int]
        has_won: list[int]  # By cell: how often the attacker has won there.

    def __init__(self, search: Search) -> None:
        self.search, self.board, self.moves = search, search.board, search.moves
        self.picker, self.table, self.budget = search.picker, search.table, search.budget
        self.fours = Prover(search, False)
        self.attacker = search.board.turn
        self.plies = self.move = 0  # Of the node last proven.

    def attack(self) -> int:
        """Plies to a win for the attacker, whoever is to move, or 0. It may not be the shortest."""
        with cython.nogil:
            work = self._expand(INFINITE)
        return 0 if work or self.budget.spent else self.plies

    def line(self) -> list[int]:
        """Play a proven win out against the longest defence, as far as the budget goes."""
        line: list[int] = []
        while (plies := self.attack()) and self.move:
            line.append(self.move)
            self.board.play(self.move)
        rest = Prover(self.search, plies % 2 == 0).line(plies)
        for _ in line:
            self.board.undo()
        return line + rest

    def _key(self) -> int:
        # A wall cell's key keeps these entries apart from those of the other searches.
        return self.board.key ^ self.board.zobrist[CELLS + 2 + self.attacker]

    def _expand(self, limit: int) -> int:
        """Work on this node until it is settled or its estimate reaches the limit."""
        if spend(self.budget, 1) or self.board.ply >= SIEGE_PLIES:
            return INFINITE
        work = self._attack(limit) if self.board.turn == self.attacker else self._defend(limit)
        if self.board.ply and not self.budget.spent:
            self.table.store(self._key(), 0, work, 0, 0 if work else self.plies, EXACT)
        return work

    def _attack(self, limit: int) -> int:
        self.plies, self.move = self.fours.find(SIEGE_FOURS), 0
        if self.plies:
            return 0
        start, end = self.board.ply * MAX_MOVES, self._list_children(self._generate(), MAX_MOVES)
        gloom = max(0, 600 - self.picker.evaluation.score()) * SIEGE_GLOOM // 600
        while True:
            best = start
            least = second = INFINITE
            for child in range(start, end):
                if not self.works[child]:
                    self.plies, self.move = self.lengths[child] + 1, self.cells[child]
                    self.has_won[self.move] += 1
                    return 0
                work = self.works[child] + self.tolls[child] + gloom
                if work < least:
                    best, least, second = child, work, least
                else:
                    second = min(second, work)
            if least >= limit or self.budget.spent:
                return least
            # Going a little past the runner-up saves switching to and fro.
            self._visit(best, min(limit, second + SIEGE_SLACK) - self.tolls[best] - gloom)

    def _defend(self, limit: int) -> int:
        if self.fours.find(SIEGE_FOURS):
            return INFINITE
        complete = self.moves.is_pressed()
        if not complete:
            self.board.skip_turn()
            threat = self.fours.find(SIEGE_FOURS)
            self.board.skip_turn()
            if not threat:
                return INFINITE
        start = self.board.ply * MAX_MOVES
        end = self._list_children(self._generate(), MAX_MOVES if complete else SIEGE_DEFENCES)
        while True:
            hardest = start
            most = 0
            for child in range(start, end):
                if self.works[child] > most:
                    hardest, most = child, self.works[child]
            if most and (most >= limit or self.budget.spent):
                return most
            if most:
                self._visit(hardest, limit)
            elif complete:
                self._note_longest_defence(end)
                return 0
            else:
                # The likely defences all lose. A proof must meet every other move too.
                complete = True
                everything = self.moves.candidates(self.moves.candidates(start, False), True)
                end = self._list_children(everything, MAX_MOVES)

    def _note_longest_defence(self, end: int) -> None:
        # Moves that were not listed lose at once.
        self.plies = 2 if self.board.count[self.attacker * THREATS + MAKES_FIVE] else 4
        self.move = 0
        for child in range(self.board.ply * MAX_MOVES, end):
            if self.lengths[child] + 1 >= self.plies + (self.move != 0):
                self.plies, self.move = self.lengths[child] + 1, self.cells[child]

    def _visit(self, child: int, limit: int) -> None:
        self.board.play(self.cells[child])
        self.works[child] = self._expand(limit)
        self.lengths[child] = self.plies
        self.board.undo()

    def _generate(self) -> int:
        start = self.board.ply * MAX_MOVES
        if self.moves.is_pressed():
            return self.moves.replies(start)
        return self.moves.candidates(start, False)

    def _list_children(self, generated: int, most: int) -> int:
        """Take the likeliest of the moves just generated, with what the table knows of each."""
        start = end = self.board.ply * MAX_MOVES
        key = self._key() ^ self.board.zobrist[0]
        self.picker.prepare(generated)
        while end < start + most:
            move = self.picker.next_move()
            if not move:
                break
            if self.board.is_foul(move) or (start == 0 and self.search.barred[move]):
                continue
            entry = self.table.find(key ^ self.board.zobrist[self.board.turn * CELLS + move])
            self.cells[end], self.lengths[end] = move, depth_of(entry)
            self.works[end] = score_of(entry) if entry else 1
            surprise = max(0, self.picker.surprise()) * 4 // NAT
            self.tolls[end] = SIEGE_TOLL + surprise // (1 + min(self.has_won[move], SIEGE_WON))
            end += 1
        return end
