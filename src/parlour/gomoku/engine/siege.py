"""Proves wins by any run of threats, quiet ones included, by depth-first proof-number search.

A move is a threat if a chain of fours would follow were it ignored. Each node has two numbers:
how much work it seems to take to show that the side to move gets its way (`win`), and that it
does not (`loss`). The attacker's way is a five; the defender's is to outlast the threats.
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
        MAKES_WIN,
        MAX_MOVES,
        MAX_PLY,
        NAT,
        SIEGE_ATTACKS,
        SIEGE_DEFENCES,
        SIEGE_FOURS,
        SIEGE_SURPRISE,
        SIEGE_TOLL,
        THREATS,
    )
    from parlour.gomoku.engine.native import depth_of, evaluation_of, score_of, spend


class Siege:
    """Borrows a search's board, policy, table, budget and barred moves."""

    if not cython.compiled:
        cells: list[int]  # For each ply, the children and what is known of them.
        wins: list[int]
        losses: list[int]
        lengths: list[int]
        tolls: list[int]

    def __init__(self, search: Search) -> None:
        self.search, self.board, self.moves = search, search.board, search.moves
        self.picker, self.table, self.budget = search.picker, search.table, search.budget
        self.fours = Prover(search, False)
        self.attacker = search.board.turn
        self.win = self.loss = self.plies = self.move = 0  # Of the node last left.

    def attack(self) -> int:
        """Plies to a win for the attacker, whoever is to move, or 0. It may not be the shortest."""
        with cython.nogil:
            self._expand(INFINITE, INFINITE)
        proven = (self.win if self.board.turn == self.attacker else self.loss) == 0
        return self.plies if proven and not self.budget.spent else 0

    def line(self) -> list[int]:
        """Play a proven win out against the longest defence, as far as the budget goes."""
        line: list[int] = []
        rest: list[int] = []
        while not rest and (plies := self.attack()):
            if self.move:
                line.append(self.move)
                self.board.play(self.move)
            else:
                rest = Prover(self.search, plies % 2 == 0).line(plies)
                break
        for _ in line:
            self.board.undo()
        return line + rest

    def _key(self) -> int:
        # A wall cell's key keeps these entries apart from those of the other searches.
        return self.board.key ^ self.board.zobrist[CELLS + 2 + self.attacker]

    def _expand(self, win_limit: int, loss_limit: int) -> None:
        """Work on this node until one of its numbers reaches its limit."""
        start = self.board.ply * MAX_MOVES
        attacking = self.board.turn == self.attacker
        end = self._generate()
        widened = attacking or not self._is_quiet()
        while end >= 0:
            best = start
            total = 0
            least = second = INFINITE
            for index in range(start, end):
                total += self.wins[index]
                work = self.losses[index]
                if 0 < work < INFINITE:
                    work = min(work + self.tolls[index], INFINITE - 1)
                if work < least:
                    best, least, second = index, work, least
                else:
                    second = min(second, work)
            if total == 0 and not widened:
                # The likely defences all lose. A proof must meet every other move too.
                widened = True
                everything = self.moves.candidates(self.moves.candidates(start, False), True)
                end = self._list_children(everything, MAX_MOVES)
                continue
            total = INFINITE if least == 0 else min(total, INFINITE - 1)
            if least >= win_limit or total >= loss_limit or self.budget.spent:
                self._conclude_from(end, best, least, total)
                return
            # Going a little past the runner-up saves switching to and fro.
            self._visit(
                best,
                min(INFINITE, loss_limit - total + self.wins[best]),
                min(win_limit, second + 1 + second // 4) - self.tolls[best],
            )

    def _visit(self, child: int, win_limit: int, loss_limit: int) -> None:
        self.board.play(self.cells[child])
        self._expand(win_limit, loss_limit)
        self.board.undo()
        self.wins[child], self.losses[child], self.lengths[child] = self.win, self.loss, self.plies

    def _conclude_from(self, end: int, best: int, win: int, loss: int) -> None:
        start, other = self.board.ply * MAX_MOVES, (1 - self.board.turn) * THREATS
        if self.board.turn == self.attacker:
            self._conclude(win, loss, self.lengths[best] + 1, self.cells[best])
            return
        # Moves that were not listed lose at once.
        plies = 2 if self.board.count[other + MAKES_FIVE] else 4
        move = 0
        for index in range(start, end):
            if self.lengths[index] + 1 >= plies + (move != 0):
                plies, move = self.lengths[index] + 1, self.cells[index]
        self._conclude(win, loss, plies, move)

    def _conclude(self, win: int, loss: int, plies: int, move: int) -> None:
        proven = (win if self.board.turn == self.attacker else loss) == 0
        self.win, self.loss, self.plies, self.move = win, loss, plies if proven else 0, move
        if self.board.ply and not self.budget.spent:
            self.table.store(self._key(), 0, win, loss, self.plies, EXACT)

    def _is_quiet(self) -> bool:
        other = (1 - self.board.turn) * THREATS
        return not (self.board.count[other + MAKES_FIVE] or self.board.count[other + MAKES_WIN])

    def _generate(self) -> int:
        """List the children and return their end; or conclude without any, and return -1."""
        start, other = self.board.ply * MAX_MOVES, (1 - self.board.turn) * THREATS
        attacking = self.board.turn == self.attacker
        if spend(self.budget, 1) or self.board.ply >= MAX_PLY - 2 * SIEGE_FOURS:
            self._conclude(INFINITE * attacking, INFINITE * (not attacking), 0, 0)
            return -1
        plies = self.fours.find(SIEGE_FOURS)
        if not plies and not attacking and self._is_quiet():
            self.board.skip_turn()
            plies = not self.fours.find(SIEGE_FOURS)  # The last move was no threat.
            self.board.skip_turn()
        if plies:
            self._conclude(0, INFINITE, plies, 0)
            return -1
        if self.board.count[other + MAKES_FIVE]:
            return self._list_children(self.moves.blocks(start), MAX_MOVES)
        if self.board.count[other + MAKES_WIN]:
            return self._list_children(self.moves.defences(start), MAX_MOVES)
        most = SIEGE_ATTACKS if attacking else SIEGE_DEFENCES
        return self._list_children(self.moves.candidates(start, False), most)

    def _list_children(self, generated: int, most: int) -> int:
        """Take the likeliest of the moves just generated, with the table's numbers or a guess."""
        start = end = self.board.ply * MAX_MOVES
        attacking = self.board.turn == self.attacker
        key = self._key() ^ self.board.zobrist[0]
        self.picker.prepare(generated)
        while end < start + most:
            move = self.picker.next_move()
            if not move:
                break
            if self.board.is_foul(move) or (start == 0 and self.search.barred[move]):
                continue
            entry = self.table.find(key ^ self.board.zobrist[self.board.turn * CELLS + move])
            self.cells[end] = move
            if entry:
                self.wins[end], self.losses[end] = score_of(entry), evaluation_of(entry)
                self.lengths[end] = depth_of(entry)
            elif attacking:
                self.wins[end] = self.losses[end] = 1
            else:
                self._visit(end, 0, 0)  # Most defences lose to fours, and should not count as work.
            # Without a toll, idle fours would look best, since each leaves a single reply.
            toll = SIEGE_TOLL + self.picker.surprise() * SIEGE_SURPRISE // NAT // 4
            self.tolls[end] = max(0, toll) if attacking else 0
            end += 1
        return end
