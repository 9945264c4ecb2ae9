"""Proving forced wins from the rules alone, to check the engine's puzzles.

It shares nothing with the engine or the coach. An adviser may suggest the attacker's moves, but
is never believed: every reply of the defender is tried, on every empty point of the board.
"""

from parlour.gomoku.rules import Colour, Point
from parlour.gomoku.rules.points import DIRECTIONS


def fives(position, colour):
    return [point for point in crowded(position, colour, 4) if position.five(point, colour)]


def crowded(position, colour, least):
    """The empty points of every run of five that has this many of a colour, and no enemy."""
    stones, found = position.stones, set()
    own = [point for point in stones if stones[point] is colour]
    runs = {}
    for x, y in own:
        for dx, dy in DIRECTIONS:
            for back in range(5):
                run = (x - back * dx, y - back * dy, dx, dy)
                runs[run] = runs.get(run, 0) + 1
    for (x, y, dx, dy), count in runs.items():
        if count >= least:
            points = [Point(x + n * dx, y + n * dy) for n in range(5)]
            empty = [point for point in points if point not in stones]
            if len(empty) + count == 5 and all(map(position.contains, empty)):
                found.update(empty)
    return sorted(found)


def win_by_fours(position, moves):
    """The attacker's moves in a win by fours within so many, or None. An exhaustive search."""
    me = position.to_move
    if now := fives(position, me):
        return now[:1]
    if moves < 2:
        return None
    for move in fives(position, me.other) or crowded(position, me, 3):
        after = position.play(move)
        blocks = [] if after.outcome or fives(after, me.other) else fives(after, me)
        if not blocks:
            continue
        blocked = after.play(blocks[0])
        if blocked.outcome:  # The block is a foul.
            return [move, blocks[0]]
        if (rest := win_by_fours(blocked, moves - 1)) is not None:
            return [move, *rest]
    return None


class Prover:
    def __init__(self, adviser):
        """`adviser(position, moves)` gives a first move worth trying, or None."""
        self.adviser = adviser
        self.known = {}

    def wins(self, position, moves):
        """A winning first move, if the side to move has a win within so many moves."""
        me = position.to_move
        if now := fives(position, me):
            return now[0]
        if moves < 2:
            return None
        if position not in self.known or self.known[position][0] > moves:
            forced = fives(position, me.other)
            move = forced[0] if forced else self.adviser(position, moves)
            if move is None or not self.loses(position.play(move), moves - 1):
                return None
            self.known[position] = (moves, move)
        return self.known[position][1]

    def loses(self, position, moves, but=None):
        """Whether every move of the side to move, but one, loses within so many moves."""
        me = position.to_move
        if position.outcome:
            return position.outcome.winner is me.other
        if fives(position, me):
            return False
        blocks = fives(position, me.other)
        if blocks:  # Any other move lets the five be made.
            replies, chain = blocks, None
        else:
            replies = position.empty_points()
            chain = win_by_fours(position.play(None), min(moves, 4))
        for reply in replies:
            after = position.play(reply)
            if reply == but or (after.outcome and after.outcome.winner is me.other):
                continue
            if after.outcome or not (still_wins(after, chain) or self.wins(after, moves)):
                return False
        return True


def still_wins(position, chain):
    """Whether a known chain of fours works here too. It saves a search after most replies."""
    me = position.to_move
    for move in chain or ():
        if move in position.stones:
            return False
        position = position.play(move)
        if position.outcome:
            return position.outcome.winner is me
        blocks = fives(position, me)
        if not blocks or fives(position, me.other):
            return False
        if me is Colour.WHITE and position.foul(blocks[0]):
            return True
        position = position.play(blocks[0])
        if fives(position, me):
            return True
    return False
