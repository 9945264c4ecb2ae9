"""Proves wins by threats alone: the attacker plays only fours and open threes."""

import cython

from parlour.gomoku.engine.search import Search

if not cython.compiled:
    from parlour.gomoku.engine.constants import (
        CELLS,
        EXACT,
        MAKES_FIVE,
        MAKES_FOUR,
        MAKES_WIN,
        MAX_MOVES,
        MAX_PLY,
    )
    from parlour.gomoku.engine.native import can_make, depth_of, faces, move_of, score_of, spend


class Prover:
    """Borrows a search's board, table, budget and barred moves. Wins are counted in plies."""

    if not cython.compiled:
        refutation: list[int]  # By cell: the reply that last beat an attack there.

    def __init__(self, search: Search, threes: bool) -> None:
        self.search, self.threes = search, threes
        self.board, self.moves = search.board, search.moves
        self.table, self.budget = search.table, search.budget
        self.winner = 0
        self.cut_short = False

    def attack(self, moves_left: int) -> int:
        """A win for the side to move within so many of its moves, or 0."""
        with cython.nogil:
            plies = self.find(moves_left)
        return 0 if self.budget.spent else plies

    def shortest(self, moves_left: int) -> int:
        for allowed in range(1, moves_left + 1):
            self.cut_short = False
            plies = self.attack(allowed)
            if plies or self.budget.spent or not self.cut_short:
                return plies
        return 0

    def line(self, plies: int) -> list[int]:
        """Play out a known win against the longest defence, as far as the budget goes.

        An odd number of plies means that the winner is to move.
        """
        line: list[int] = []
        while plies:
            move = self._winning_move(plies) if plies % 2 else self._longest_defence(plies)
            if not move:
                break
            line.append(move)
            plies = 0 if self.board.threat_at(move, self.board.turn) == MAKES_FIVE else plies - 1
            self.board.play(move)
        for _ in line:
            self.board.undo()
        return line

    def _winning_move(self, plies: int) -> int:
        return self.winner if self.attack((plies + 1) // 2) else 0

    def _longest_defence(self, plies: int) -> int:
        start, attacker = self.board.ply * MAX_MOVES, 1 - self.board.turn
        answers = [self.moves.cells[index] for index in range(start, self.moves.replies(start))]
        # With no real defence, a person still blocks something, or failing that plays anything.
        for least in (MAKES_FIVE, MAKES_WIN):
            end = self.moves.threats(start, attacker, least)
            answers += [self.moves.cells[index] for index in range(start, end)]
        answers = [move for move in answers if not self.board.is_foul(move)]
        if not answers:
            end = self.moves.candidates(start, False)
            near = [self.moves.cells[index] for index in range(start, end)]
            answers = [move for move in near if not self.board.is_foul(move)][:1]
        best = 0
        longest = 0
        for move in answers:
            self.board.play(move)
            length = self.shortest(plies // 2) if self.threes else self.attack(plies // 2)
            self.board.undo()
            if not length:
                return 0
            if length > longest:
                best, longest = move, length
        return best

    def find(self, moves_left: int) -> int:
        """As `attack`, for callers that do not hold the GIL."""
        ply = self.board.ply
        if spend(self.budget, 1) or ply >= MAX_PLY:
            return 0
        start = ply * MAX_MOVES
        free = not faces(self.board, MAKES_FIVE)
        if can_make(self.board, MAKES_FIVE) or (
            free and moves_left >= 2 and can_make(self.board, MAKES_WIN)
        ):
            threat = MAKES_FIVE if can_make(self.board, MAKES_FIVE) else MAKES_WIN
            for index in range(start, self.moves.threats(start, self.board.turn, threat)):
                self.winner = self.moves.cells[index]
                if ply or not self.search.barred[self.winner]:
                    return 1 if threat == MAKES_FIVE else 3
        if moves_left < 2:
            self.cut_short = True
            return 0

        key = self._key()
        entry = self.table.find(key) if ply else 0
        if 0 < score_of(entry) < 2 * moves_left:
            self.winner = move_of(entry)
            return score_of(entry)
        if self._has_failed(entry, moves_left):
            return 0

        cut_short, self.cut_short = self.cut_short, False
        end = self._attacks(moves_left) if free else self.moves.blocks(start)
        end = self._without_failures(end, moves_left - 1)
        plies = move = 0
        for index in range(start, end):
            self._bring_best_first(index, end)
            move = self.moves.cells[index]
            if not (ply == 0 and self.search.barred[move]) and not self.board.is_foul(move):
                self.board.play(move)
                plies = self._defend(moves_left - 1)
                self.board.undo()
                if plies:
                    self.winner = move
                    plies += 1
                    break
        if ply and not self.budget.spent and (plies or not score_of(entry)):
            # A failure that never met the limit would be a failure at any depth.
            depth = moves_left if self.cut_short or plies else MAX_PLY
            self.table.store(key, move, plies, 0, depth, EXACT)
        self.cut_short |= cut_short
        return plies

    def _key(self) -> int:
        """A wall cell's key keeps the prover's entries apart from the main search's."""
        return self.board.key ^ self.board.zobrist[CELLS + self.threes]

    def _has_failed(self, entry: int, moves_left: int) -> bool:
        """Whether an entry of the table says that there is no win in so many moves."""
        if not entry or score_of(entry) or depth_of(entry) < moves_left:
            return False
        self.cut_short |= depth_of(entry) < MAX_PLY
        return True

    def _without_failures(self, end: int, moves_left: int) -> int:
        """Drop each attack whose last refutation leads to a position that has failed already.

        Fours can be played in almost any order, so this spares playing most of them.
        """
        start = kept = self.board.ply * MAX_MOVES
        for index in range(start, end):
            self.table.expect(self._key_after(self.moves.cells[index]))
        for index in range(start, end):
            move = self.moves.cells[kept] = self.moves.cells[index]
            kept += not self._has_failed(self.table.find(self._key_after(move)), moves_left)
        return kept

    def _key_after(self, attack: int) -> int:
        """The key after an attack and its last refutation."""
        own, other = self.board.turn * CELLS, (1 - self.board.turn) * CELLS
        reply = self.board.zobrist[other + self.refutation[attack]]
        return self._key() ^ self.board.zobrist[own + attack] ^ reply

    def _attacks(self, moves_left: int) -> int:
        end = self.moves.threats(self.board.ply * MAX_MOVES, self.board.turn, MAKES_FOUR)
        if self.threes and moves_left < 3:
            self.cut_short = True
            return end
        return self.moves.threes(end) if self.threes else end

    def _bring_best_first(self, start: int, end: int) -> None:
        """Prefer the stronger threat, and then one that builds on the attacker's last stone."""
        own, last = self.board.turn * CELLS, self.board.played[self.board.ply]
        best = start
        best_worth = -1
        for index in range(start, end):
            cell = self.moves.cells[index]
            across, up = abs((cell & 31) - (last & 31)), abs((cell >> 5) - (last >> 5))
            linked = max(across, up) <= 4 and (across == up or across == 0 or up == 0)
            worth = self.board.threat[own + cell] + 3 * linked
            if worth > best_worth:
                best, best_worth = index, worth
        cell = self.moves.cells[best]
        self.moves.cells[best], self.moves.cells[start] = self.moves.cells[start], cell

    def _defend(self, moves_left: int) -> int:
        if spend(self.budget, 1) or can_make(self.board, MAKES_FIVE):
            return 0
        if faces(self.board, MAKES_FIVE):
            longest = 2
        elif not (self.threes and faces(self.board, MAKES_WIN)):
            return 0
        elif moves_left < 2:
            self.cut_short = True
            return 0
        else:
            longest = 4
        start = self.board.ply * MAX_MOVES
        for index in range(start, self.moves.replies(start)):
            if not self.board.is_foul(self.moves.cells[index]):
                self.board.play(self.moves.cells[index])
                plies = self.find(moves_left)
                self.board.undo()
                if not plies:
                    self.refutation[self.board.played[self.board.ply + 1]] = self.moves.cells[index]
                    return 0
                longest = max(longest, plies + 1)
        return longest
