"""Trying moves on a position, as puzzles, lessons and retries all do."""

from abc import ABC, abstractmethod

from parlour.gomoku.rules import Point, Position
from parlour.gomoku.rules.diagram import Diagram
from parlour.gomoku.study.desk import Command, Desk, Note, Tone, spelt_line


class Trial(ABC):
    """A move is shown while it is judged, and a wrong one stays on show with its refutation."""

    desk: Desk
    diagram: Diagram
    notes: list[Note]
    refuted: bool

    @abstractmethod
    def resume(self) -> None:
        """Show the position in which a move is wanted."""

    @abstractmethod
    def judge(self, point: Point, after: Position) -> None:
        """Weigh a move, and show the verdict."""

    def try_move(self, position: Position, point: Point) -> None:
        if self.refuted and self.desk.live:
            self.resume()  # The stones on show are not the ones to play among.
            return
        after = position.play(point)
        self.show(Diagram(after, point), Note("Thinking…", Tone.QUIET))
        self.desk.refresh()
        self.judge(point, after)

    def show(self, diagram: Diagram, *notes: Note) -> None:
        self.diagram, self.notes = diagram, [*notes, *spelt_line(diagram)]

    def again(self) -> list[Command]:
        """The way back from a refutation, while one is on show."""
        return [Command("Return", "again", "Try again", self.resume, "try again")] * self.refuted
