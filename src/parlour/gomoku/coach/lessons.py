"""Short lessons, from five in a row to renju. Each step is a position with one thing to do."""

from enum import Enum, auto
from typing import NamedTuple

from parlour.gomoku.coach.drills import BLOCK_DOUBLE, BLOCK_FOUR, BLOCK_THREE, CHAIN, Drill
from parlour.gomoku.coach.puzzles import Puzzle, from_win
from parlour.gomoku.coach.themes import Theme
from parlour.gomoku.coach.threats import Shape, answered, describe, shape, threat
from parlour.gomoku.rules import Colour, Point, Position, Rule
from parlour.gomoku.rules.points import label, parse_pos

SIZE = 9


class Goal(Enum):
    BLOCK = auto()
    COUNTER = auto()  # Block, and make a threat with the same stone.
    FIND_FOUL = auto()
    WIN = auto()  # Played out against the computer, as a puzzle is.


class Step(NamedTuple):
    text: str
    goal: Goal | Shape
    """A shape is to be made."""
    black: str
    white: str
    praise: str
    solution: str = ""
    """Only for a win."""
    rule: Rule = Rule.FREESTYLE
    colour: Colour = Colour.BLACK

    @property
    def position(self) -> Position:
        black, white = parse_pos(self.black), parse_pos(self.white)
        return Position(SIZE, self.rule, black=black, white=white, to_move=self.colour)

    @property
    def puzzle(self) -> Puzzle:
        line = tuple(parse_pos(self.solution))
        return from_win(self.position, line, (len(line) + 1) // 2)

    def accepts(self, move: Point) -> bool:
        """Whether a move meets a goal other than a win."""
        if self.goal is Goal.BLOCK:
            return answered(self.position, move) is not None
        if self.goal is Goal.COUNTER:
            return bool(shape(self.position, move) and answered(self.position, move))
        if self.goal is Goal.FIND_FOUL:
            return self.position.foul(move) is not None
        return shape(self.position, move) is self.goal

    def answers(self) -> list[Point]:
        return [point for point in self.position.empty_points() if self.accepts(point)]

    def objection(self, move: Point) -> str:
        """Why a move does not do."""
        position, name = self.position, label(move, SIZE)
        if isinstance(self.goal, Shape):
            if deed := describe(position, move):
                return f"{name} {deed}, but you can make {self.goal.with_article}."
            return f"{name} does not make {self.goal.with_article}."
        danger = threat(position.play(move), self.colour.other)
        if self.goal is not Goal.FIND_FOUL and danger:
            then = f"{danger.makes.with_article} at {label(danger.points[0], SIZE)}"
            return f"After {name}, {danger.colour} makes {then}."
        if self.goal is Goal.COUNTER:
            return f"{name} blocks, but threatens nothing. Try the other end."
        return f"Black may play {name}. Look for the point where two lines cross."


class Lesson(NamedTuple):
    name: str
    word: str
    """What `parlour learn` calls it."""
    drill: Drill
    steps: tuple[Step, ...]


# fmt: off
LESSONS = (
    Lesson("Five in a row", "five", BLOCK_FOUR, (
        Step("Black and White take turns to place a stone. The first with five in a row wins. "
             "You are Black: make five.",
             Shape.FIVE, "c5d5e5f5", "b5d4e6f4",
             "Five in a row, and the game is yours."),
        Step("A row may run across, down or on a slant, and its stones may come in any order. "
             "Make five.",
             Shape.FIVE, "c3d4f6g7", "d5e4f5c4",
             "Gaps and slants are the easiest to overlook."),
        Step("White wants five too, and is one stone short. Stop it.",
             Goal.BLOCK, "e2d4f5d6", "e3e4e5e6",
             "Before each move, ask what the last stone threatens."),
    )),
    Lesson("Fours", "fours", Drill(Theme.OPEN_THREE), (
        Step("A four is one stone short of five, so your opponent must block it at once. "
             "Make a four.",
             Shape.FOUR, "d5e5f5", "c5e4f6",
             "White has just one point to block, and no time for anything else."),
        Step("An open four has room at both ends. Make one.",
             Shape.OPEN_FOUR, "d5e5f5", "d4e6g7",
             "White can block only one end, and you make five at the other."),
    )),
    Lesson("Open threes", "open-threes", BLOCK_THREE, (
        Step("An open three is one stone short of an open four. Make an open three.",
             Shape.OPEN_THREE, "d5e5", "e4d6",
             "White must answer now, for an open four cannot be stopped."),
        Step("Now White has an open three. Block it while you can.",
             Goal.BLOCK, "e4d6f3", "d4e5f6",
             "White can still make a four there, but only one that you can block."),
        Step("An open three may have a gap in it. Find White's, and block it.",
             Goal.BLOCK, "d4e6f3", "c5d5f5",
             "The gap and both ends all stop this kind."),
        Step("You both have an open three, and it is your move. Do not block: be first.",
             Shape.OPEN_FOUR, "c3d3e3", "d6e6f6",
             "A four outranks a three, so White is one move too late."),
    )),
    Lesson("Two threats at once", "doubles", Drill(Theme.FOUR_THREE), (
        Step("One threat gets blocked; two at once win. Make two open threes with one stone.",
             Shape.DOUBLE_THREE, "d5e5f3f4", "c2d7g7h3",
             "A double three. White blocks one, and the other becomes an open four."),
        Step("Stronger still is a four and an open three from one stone. Make a four-three.",
             Shape.FOUR_THREE, "c5d5e5f3f4", "b5e4d6g7d3",
             "White must block the four, and has no time for the three."),
        Step("Find the four-three, and play on until you have five.",
             Goal.WIN, "c3d4e5f4f5", "b2e4d5g4c6",
             "Most games are won just so.", "f6g7f7f8f3"),
    )),
    Lesson("A chain of fours", "chains", CHAIN, (
        Step("Each four gives you a free stone, since the reply is forced. Use one four to "
             "prepare a four-three, and win.",
             Goal.WIN, "b3c3d3e4e5f6g6", "a3e2f5d4b7h2c8",
             "White never had a choice. The puzzles have many more of these.", "e3f3e6e7d6c6h6"),
    )),
    Lesson("Winning by threes", "threes", Drill(Theme.DOUBLE_THREE), (
        Step("A three with a gap is as strong as any, and harder to see. Make two open threes "
             "with one stone, one of them with a gap.",
             Shape.DOUBLE_THREE, "c5d5f3f4", "e4d7g7h2",
             "White can block only one of them."),
        Step("White has no four to gain time with, so a double three wins. Make one, and play "
             "on until you have five.",
             Goal.WIN, "d4e4f5f6", "b7c2h7h2",
             "The three that was left became an open four.", "f4f7c4b4g4"),
        Step("An open three forces a reply too, so it also gives you a free stone. Use one three "
             "to prepare a double three, and win.",
             Goal.WIN, "c3d3e5f6g6", "d4b7h2h8c8",
             "A three is slower than a four: first check that White has no fours to answer with.",
             "e3f3e6d6e4e2e7"),
    )),
    Lesson("Defending", "defending", BLOCK_DOUBLE, (
        Step("Two threats at once cannot be blocked, so stop them a move earlier. White has no "
             "three yet, but can make two with one stone. Prevent it.",
             Goal.BLOCK, "c2d7g7h3", "d5e5f3f4",
             "Look for the point where two of White's lines cross. Take it, or spoil one line."),
        Step("White's blocked three looks harmless, but it is half of a four-three. Prevent it.",
             Goal.BLOCK, "b5e4d6g7d3", "c5d5e5f3f4",
             "A blocked three can still become a four, and a four leaves you no time."),
        Step("If you only block, White keeps the lead. Block the open three with a stone that "
             "makes a threat of your own.",
             Goal.COUNTER, "d3e3g5", "d4e5f6",
             "Now it is White who must answer."),
    )),
    Lesson("Renju's forbidden points", "renju", Drill(Theme.FOUL_TRAP), (
        Step("Moving first is such a help that in renju Black may not make a double three, a "
             "double four, or six in a row. Point out where Black may not play.",
             Goal.FIND_FOUL, "d5e5f3f4", "c2d7g7h3",
             "That double three would lose at once. A four-three is allowed.", rule=Rule.RENJU),
        Step("White has no such limits, and can use Black's. You are White: make a four that "
             "Black may not block, and win.",
             Goal.WIN, "d5e5f3f4b9", "c8d7g4h8",
             "Black's own stones were the trap.", "e6h3f5", Rule.RENJU, Colour.WHITE),
    )),
)
# fmt: on
