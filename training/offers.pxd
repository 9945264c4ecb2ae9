"""What the search asks the network, for the two modules that turn games into positions."""

from engine_constants cimport *

from parlour.gomoku.engine.board cimport Board, can_make, faces
from parlour.gomoku.engine.moves cimport Moves


# Whether the counts of threats settle the next move, so that the network is not asked.
cdef inline bint is_forced(Board board) noexcept:
    return can_make(board, MAKES_FIVE) or faces(board, MAKES_FIVE) or can_make(board, MAKES_WIN)


# The search finds a chain of fours by itself, so the value need not.
cdef inline bint wins_by_fours(Moves moves) noexcept:
    moves.effort = CHAIN_EFFORT
    return moves.chain_of_fours(True) != 0


# Lists the moves that the policy would choose among, and returns the end of the list.
cdef inline int offer(Moves moves, int start) noexcept:
    if faces(moves.board, MAKES_WIN):
        return moves.defences(start)
    return moves.candidates(start, False)


# Empties the board for a game.
cdef inline void start_game(Board board, int size) noexcept:
    board.clear(size)
    board.begin(0, 0, 0)


# Plays a game's move for good, as the journal has no room for a whole game.
cdef inline void advance(Board board, int move) noexcept:
    cdef int before = board.played[1]
    board.set_up(move, board.turn)
    board.begin(1 - board.turn, move, before)


# How much a search's choice counts for the policy. One among moves that all lose says little.
cdef inline float choice_weight(bint is_full, int score) noexcept:
    cdef float weight = 2 if is_full else 0.25
    if score < -DECIDED:
        weight *= 0.2
    return weight
