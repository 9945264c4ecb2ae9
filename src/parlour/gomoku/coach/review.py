"""Judging each move of a game by what it did to its player's chances."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from parlour.gomoku.coach.assessment import Analyst, Assessment
from parlour.gomoku.coach.puzzles import Puzzle, from_win
from parlour.gomoku.rules import Colour, Game, Point, Position

NODES = 32_000
"""For a first look at a position. A move that seems wrong gets a second, longer look."""

DECIDED = 0.07
"""With a chance this near to 0 or 1, a game is as good as over even without a proof."""
PLAIN_LOSS = 3
"""A loss in this many moves is there for anyone to see, however bad things were before."""

_SECOND_LOOK = 3
_ALTERNATIVES = 3
_FINDABLE = 10  # A longer win is no fair puzzle for the player who missed it.


class Verdict(StrEnum):
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


FALLS = {Verdict.BLUNDER: 0.30, Verdict.MISTAKE: 0.20, Verdict.INACCURACY: 0.10}
"""The least fall in win chance that earns each verdict."""


class Judgement(NamedTuple):
    """A move beside the best one. A pass has no point."""

    position: Position
    """Before the move."""
    move: Point | None
    best: Assessment
    reply: Assessment
    """The opponent's assessment after the move."""

    @property
    def colour(self) -> Colour:
        return self.position.to_move

    @property
    def played(self) -> Assessment:
        return self.reply.before(self.move)

    @property
    def fall(self) -> float:
        return max(self.best.chance - self.played.chance, 0.0)

    @property
    def missed_win(self) -> bool:
        return self.best.won and not self.played.won

    @property
    def verdict(self) -> Verdict:
        best, played = self.best, self.played
        if best.lost or played.won:
            return Verdict.GOOD
        if best.won:
            return Verdict.BLUNDER
        if played.lost and (best.chance > DECIDED or self.reply.moves <= PLAIN_LOSS):
            return Verdict.BLUNDER
        return next((name for name, fall in FALLS.items() if self.fall >= fall), Verdict.GOOD)

    @property
    def is_turning_point(self) -> bool:
        return self.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)


class Review:
    """The judgements of a game's main line. Work can be stopped, and goes on where it left off."""

    def __init__(self, game: Game, nodes: int = NODES) -> None:
        self.game = game
        self.nodes = nodes
        self.moves = game.moves
        self.positions = [game.start]
        for move in self.moves:
            self.positions.append(self.positions[-1].play(move))
        self.judgements: dict[int, Judgement] = {}
        """By move number, from 1."""

    @property
    def finished(self) -> bool:
        return len(self.judgements) == len(self.moves)

    def work(self, analyst: Analyst) -> Iterator[int]:
        """Judge the moves, yielding each number.

        The last comes first: what is proven late in a game then sheds light on the moves before.
        """
        for number in range(len(self.moves) - len(self.judgements), 0, -1):
            later = self.judgements.get(number + 1)
            reply = later.best if later else analyst.look(self.positions[number], self.nodes)
            position, move = self.positions[number - 1], self.moves[number - 1]
            judgement = judge(analyst, position, move, reply, self.nodes)
            if later and judgement.reply.won and not later.best.won:
                # The second look found a win for the next player, who is judged by it too.
                self.judgements[number + 1] = later._replace(best=judgement.reply)
            self.judgements[number] = judgement
            yield number

    def turning_points(self, colour: Colour | None = None) -> list[int]:
        return [
            number
            for number, judgement in sorted(self.judgements.items())
            if judgement.is_turning_point and colour in (None, judgement.colour)
        ]

    def missed_wins(self, colour: Colour) -> list[Puzzle]:
        """As puzzles. A win that was missed several times running counts once."""
        missed = {n: each for n, each in self.judgements.items() if each.missed_win}
        return [
            from_win(each.position, each.best.line, each.best.moves)
            for number, each in sorted(missed.items())
            if each.colour is colour and number - 2 not in missed and each.best.moves <= _FINDABLE
        ]

    def count(self, colour: Colour, verdict: Verdict) -> int:
        judgements = self.judgements.values()
        return sum(each.colour is colour and each.verdict is verdict for each in judgements)

    def black_chances(self) -> list[float | None]:
        """Black's chance at the start and after each move, or None where it is not yet known."""
        chances: list[float | None] = [None] * len(self.positions)
        for number, judgement in sorted(self.judgements.items(), reverse=True):
            black = judgement.colour is Colour.BLACK
            for index, assessment in ((number, judgement.played), (number - 1, judgement.best)):
                chances[index] = assessment.chance if black else 1 - assessment.chance
        return chances


def judge(
    analyst: Analyst, position: Position, move: Point | None, reply: Assessment, nodes: int = NODES
) -> Judgement:
    """Judge a move, given the opponent's assessment after it."""
    judgement = Judgement(position, move, analyst.look(position, nodes), reply)
    if judgement.verdict is not Verdict.GOOD:
        judgement = _second_look(analyst, judgement, nodes)
    best, played = judgement.best, judgement.played
    if played.line and (best.line[:1] == played.line[:1] or played.rank > best.rank):
        # The move is the best known, and its assessment sees one move further.
        proven = best.plies is not None and played.plies is None
        if proven and best.line[:1] == played.line[:1]:
            return judgement._replace(reply=best.after())
        return judgement._replace(best=played)
    return (
        judgement if judgement.verdict is Verdict.GOOD else _with_lines(analyst, judgement, nodes)
    )


def judge_retry(analyst: Analyst, mistake: Judgement, move: Point, nodes: int = NODES) -> Judgement:
    """Judge another try at a position against the best move that the review found."""
    if move == mistake.move:
        return mistake
    if (move,) == mistake.best.line[:1]:
        return mistake._replace(move=move, reply=mistake.best.after())
    reply = analyst.look(mistake.position.play(move), 2 * _SECOND_LOOK * nodes)
    return _with_lines(analyst, mistake._replace(move=move, reply=reply), nodes)


def _second_look(analyst: Analyst, first: Judgement, nodes: int) -> Judgement:
    """Before blaming a move, search as hard after the better move as after the one played."""
    position, move, best, reply = first
    if best.won and best.line[0] == move:
        return first
    if first.verdict is Verdict.BLUNDER:
        nodes *= _SECOND_LOOK
    if reply.plies is None:
        reply = analyst.look(position.play(move), nodes)
    if best.won:
        return first._replace(reply=reply)
    tried = {} if move is None else {move: reply.before(move)}
    for _ in range(_ALTERNATIVES):
        if not best.line or best.line[0] in tried:
            best = analyst.look(position, nodes, without=tried)
        if best.plies is not None or not best.line:
            break
        hoped, other = best.chance, best.line[0]
        best = tried[other] = analyst.look(position.play(other), nodes).before(other)
        if not best.lost and best.chance > hoped - FALLS[Verdict.INACCURACY]:
            break
    else:
        if best.lost:  # So were the others, but that proves nothing about the moves not tried.
            best = analyst.look(position, nodes, without=tried)
    best = max([best, *tried.values()], key=lambda assessment: assessment.rank)
    return Judgement(position, move, best, reply)


def _with_lines(analyst: Analyst, judgement: Judgement, nodes: int) -> Judgement:
    """Make the wins that will be shown as short as may be, and complete."""

    def polished(position: Position, assessment: Assessment) -> Assessment:
        if not assessment.won or position.outcome:
            return assessment
        return analyst.played_out(position, analyst.shortened(position, assessment, nodes // 2))

    position = judgement.position
    return judgement._replace(
        best=polished(position, judgement.best),
        reply=polished(position.play(judgement.move), judgement.reply),
    )
