"""The one turn loop, behind the full screen, line mode, the browser and -b."""

from collections.abc import Collection, Sequence

from parlour.common.activity import Activity, ActivityStack, Job
from parlour.gomoku.play.controller import Controller
from parlour.gomoku.play.players import Player, Program
from parlour.gomoku.play.players.computer import Computer
from parlour.gomoku.rules import IllegalMoveError
from parlour.gomoku.rules.openings import Decision
from parlour.gomoku.rules.points import parse_label
from parlour.gomoku.rules.state import Seat


class TurnLoop(Activity):
    """Lets programs take their turns, and the viewer those of the people in `seats`."""

    def __init__(self, stack: ActivityStack, controller: Controller, computer: Computer) -> None:
        super().__init__(stack)
        self.controller, self.computer = controller, computer
        self._programs: dict[Player, Program] = {}
        self.advance()

    @property
    def seats(self) -> Collection[Seat]:
        return self.controller.setup.people

    def advance(self) -> None:
        """After any change: drop the work in hand, and set a program thinking if it is to act."""
        controller, self.job = self.controller, None
        if controller.program_to_act and not controller.paused:
            player, turn = controller.setup.players[controller.state.actor], controller.turn()
            if player not in self._programs:
                self._programs[player] = player.program(self.computer)
            decide = self._programs[player].decide
            self.job = Job(lambda stop, _: decide(turn, stop), self._decided)

    def decide(self, decision: Decision) -> None:
        """Do what the viewer asks. Raises IllegalMoveError."""
        controller, turn = self.controller, self.controller.turn()
        if turn.state.actor not in self.seats and not turn.state.over:
            whose = "the computer's" if controller.program_to_act else "not your"
            raise IllegalMoveError(f"it is {whose} turn")
        controller.act(decision)
        controller.pause(False)
        self.computer.note(turn, [controller.steps[-1].decision], "played by hand")
        self.advance()

    def point(self, text: str) -> None:
        self.decide(parse_label(text, self.controller.position.size))

    def wake_in(self) -> float | None:
        controller, state = self.controller, self.controller.state
        return None if state.over or controller.paused else controller.time_left(state.actor)

    def wake(self) -> None:
        if self.controller.check_clock():
            self.stack.message = None
            self.advance()

    def interrupt(self) -> None:
        raise KeyboardInterrupt  # As in BSD gomoku.

    def _decided(self, decisions: Sequence[Decision]) -> None:
        self.controller.act(*decisions)
        self.stack.message = None
        self.advance()
