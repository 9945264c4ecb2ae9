"""Line mode: the whole game as questions and sentences, for screen readers and scripts."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from parlour.common.activity import sentence
from parlour.common.errors import ParlourError
from parlour.common.lines import ask, confirm, say
from parlour.common.terminal import harmless
from parlour.gomoku.coach.threats import threat
from parlour.gomoku.play import narration
from parlour.gomoku.play.choices import FIELDS
from parlour.gomoku.play.computer import Turn
from parlour.gomoku.play.controller import COMPUTERS, Controller, Setup
from parlour.gomoku.play.session import SECTION, Opening, Session
from parlour.gomoku.rules import Point
from parlour.gomoku.rules.diagram import Diagram, spoken_board, text_board
from parlour.gomoku.rules.points import label, parse_label

Answer = TypeVar("Answer")

HELP = """\
Type a point, such as {centre}, to place a stone. Or type:
undo, redo: take back your last move, or play it again
hint: the best move, and why
board: draw the board; board on and board off say whether to draw it every turn
stones: name every stone
moves: the moves so far
threats, forbidden, numbers: turn these marks on or off
level, or level 5: hear or change the computer's level
clock: the time left; pause stops it
resign: give up this game
save, or save FILE: write the game to a file
new: choose a new game
games: open an unfinished or a past game
review: go through the mistakes of a finished game
quit: leave; gomoku --resume brings the game back"""
_SHORT = {"s": "save", "q": "quit", "exit": "quit", "?": "help", "u": "undo", "z": "undo"}
_LISTED_GAMES = 20


class _QuitError(Exception):
    """The player has left, or the input has ended."""


class LinePlay:
    """`boards` says whether to draw the board every turn, if the player has never said."""

    def __init__(self, session: Session, *, boards: bool) -> None:
        self.session = session
        self.boards = session.settings.get(SECTION, "line_board", boards)
        self._told: object = None
        self._commands: dict[str, Callable[[str], object]] = {
            "undo": lambda _: self._undo(),
            "redo": lambda _: self._narrate(self.controller.redo),
            "hint": lambda _: self._hint(),
            "board": self._board,
            "stones": lambda _: say(*spoken_board(self.controller.position)),
            "moves": lambda _: self._moves(),
            "threats": lambda _: self._toggle("threats"),
            "forbidden": lambda _: self._toggle("forbidden"),
            "numbers": lambda _: self._toggle("numbers"),
            "level": self._level,
            "clock": lambda _: say(self._clocks() or "This game has no clock."),
            "pause": lambda _: self._pause(),
            "resign": lambda _: self._narrate(self.controller.resign),
            "save": self._save,
            "new": lambda _: self._choose_game(),
            "games": lambda _: self._open_game(),
            "review": lambda _: self._review(),
            "help": lambda _: self._help(),
        }

    @property
    def controller(self) -> Controller:
        return self.session.controller

    def run(self, opening: Opening) -> None:
        try:
            if opening is Opening.CHOICES:
                self._choose_game()
            elif opening is Opening.PLAY:
                self._introduce()
            elif opening is Opening.COLOUR or not self._open_game():
                if self.boards and self.session.needs_colour(self.controller.setup):
                    self._draw()
                self._start(self.controller.setup)
            while True:
                self._take_turn()
        except _QuitError:
            return

    def _take_turn(self) -> None:
        controller = self.controller
        if controller.computer_to_act:
            actions = self.session.computer.decide(Turn.of(controller))
            self._narrate(lambda: controller.act(*actions))
            return
        if self._told is not controller.state:
            self._told = controller.state
            self._tell_state()
        if controller.setup.computers == COMPUTERS:
            raise _QuitError
        answer = self._ask(self._question())
        try:
            self._obey(answer)
        except ParlourError as error:
            say(sentence(error))

    def _question(self) -> str:
        state = self.controller.state
        if state.over:
            return "Play again? (y/n) "
        if state.choices:
            *others, last = state.choices
            return f"{', '.join(others)} or {last}? "
        return "Your move? " if self.controller.setup.person is not None else "Move? "

    def _ask(self, question: str) -> str:
        answer = ask(question)
        if answer is None or _SHORT.get(answer.lower(), answer.lower()) == "quit":
            raise _QuitError
        return answer

    def _insist(self, question: str, read: Callable[[str], Answer]) -> Answer:
        """Ask until `read` accepts the answer."""
        while True:
            try:
                return read(self._ask(question))
            except ParlourError as error:
                say(sentence(error))

    def _obey(self, answer: str) -> None:
        word, _, rest = answer.partition(" ")
        word, state = word.lower(), self.controller.state
        choice = next((act for act in state.choices if word in (act, act[0])), None)
        if choice:
            self._narrate(lambda: self.session.act(choice))
        elif command := self._commands.get(_SHORT.get(word, word)):
            command(rest.strip())
        elif state.over:
            self._play_again(word)
        elif any(map(str.isdigit, answer)):
            point = parse_label(answer, state.position.size)
            self._narrate(lambda: self.session.act(point))
        elif answer:
            say(f"{answer[:20]!r} is not a point or a command; help lists them.")

    def _play_again(self, word: str) -> None:
        if word in ("n", "no"):
            raise _QuitError
        if word in ("y", "yes"):
            self._start(self.controller.setup)
        elif word == "next" and self.session.next_level:
            self._start(self.session.step_up())
        else:
            say("The game is over. Answer y or n, or type undo, review, save or help.")

    def _start(self, setup: Setup) -> None:
        def seat(answer: str) -> int:
            if answer.lower() not in ("", "b", "black", "w", "white"):
                raise ParlourError("answer b or w", "Black moves first, and Return is Black")
            return int(answer.lower().startswith("w"))

        if self.session.needs_colour(setup):
            swap2 = "Under Swap2, black opens and white chooses. " * setup.swap2
            setup = setup.seating(self._insist(f"{swap2}black or white? ", seat))
        self.session.start(setup)
        self._introduce()

    def _introduce(self) -> None:
        controller, setup = self.controller, self.controller.setup
        if setup.computers == COMPUTERS:
            return
        say(f"Gomoku, {narration.board(setup)}: {narration.RULES[setup.rule]}.")
        if setup.person is not None:
            side = narration.side(controller.state, setup.person).replace("The", "the")
            say(f"You are {side}, against {narration.level(setup.level)}.")
        say(f"Type a point such as {self._centre()}, or help.")
        if controller.position.stones:
            say(*spoken_board(controller.position))
        if controller.steps:
            say(f"Last: {narration.step(controller, explain=False)}")

    def _narrate(self, change: Callable[[], None]) -> None:
        """Make a change, and tell of each step that it adds."""
        controller, before = self.controller, len(self.controller.steps)
        change()
        explain = self.session.shown["threats"] and controller.setup.computers != COMPUTERS
        for index in range(before, len(controller.steps)):
            say(narration.step(controller, index, explain=explain))

    def _tell_state(self) -> None:
        controller, state = self.controller, self.controller.state
        watching = controller.setup.computers == COMPUTERS
        if self.boards and controller.position.stones and not watching:
            self._draw()
        if state.over:
            say(f"{narration.result(controller)} {narration.verdict(controller)}")
            if level := self.session.next_level:
                say(f"Type next to take on {narration.level(level)}.")
            return
        if self.session.shown["threats"] and (
            found := threat(state.position, state.position.to_move.other)
        ):
            say(f"Beware of {found}: {self._names(found.points)}.")
        if fouls := [point for point, mark in self.session.marks().items() if mark == "x"]:
            say(f"Forbidden for Black: {self._names(fouls)}.")
        say(f"{narration.turn(controller)} {self._clocks()}".rstrip())
        if state.choices:
            offers = (f"{act} to {narration.CHOICES[act]}" for act in state.choices)
            say(f"Type {', '.join(offers)}.")

    def _draw(self) -> None:
        controller, session = self.controller, self.session
        diagram = Diagram(controller.position, controller.last, session.marks(), session.numbers())
        say(*text_board(diagram))

    def _names(self, points: Iterable[Point]) -> str:
        return ", ".join(label(point, self.controller.position.size) for point in points)

    def _centre(self) -> str:
        middle = self.controller.position.size // 2
        return self._names([Point(middle, middle)])

    def _clocks(self) -> str:
        sentences = []
        for seat in (0, 1):
            if (left := self.controller.time_left(seat)) is not None:
                minutes, seconds = divmod(math.ceil(left), 60)
                side = narration.side(self.controller.state, seat)
                sentences.append(f"{side} has {minutes} min {seconds} s.")
        return " ".join(sentences)

    def _help(self) -> None:
        say(*HELP.format(centre=self._centre()).splitlines())

    def _undo(self) -> None:
        say(narration.taken_back(self.controller, self.controller.undo()))
        self._told = None

    def _hint(self) -> None:
        line = self.session.computer.hint(self.session.hint_turn())
        say(narration.hint(self.controller.position, line))

    def _board(self, switch: str) -> None:
        if switch.lower() in ("on", "off"):
            self.boards = switch.lower() == "on"
            self.session.settings.update(SECTION, line_board=self.boards)
            say(f"The board is drawn {'every turn' if self.boards else 'only when you ask'}.")
        else:
            self._draw()

    def _moves(self) -> None:
        steps = range(len(self.controller.steps))
        told = [narration.step(self.controller, index, explain=False) for index in steps]
        say(*told or ["No moves yet."])

    def _toggle(self, mark: str) -> None:
        say(narration.marks(mark, self.session.toggle(mark)))
        self._told = None

    def _level(self, number: str) -> None:
        if number:
            self.session.set_level(_number(number))
        say(f"The computer plays at {narration.level(self.controller.setup.level)}.")

    def _pause(self) -> None:
        self.controller.pause(True)
        self._ask("Paused. Press Return to go on. ")
        self.controller.pause(False)

    def _save(self, name: str) -> None:
        name = name or ask("Save file name? ") or ""
        if name and (
            not self.session.would_overwrite(name) or confirm(f"Overwrite {harmless(name)}?")
        ):
            say(*self.session.save(name))
        else:
            say("Not saved.")

    def _choose_game(self) -> None:
        setup = self.session.last_choices()
        say("A new game. Return keeps the choice in brackets.")
        for field in FIELDS:
            if field.applies(setup):
                question = f"{field.title}: {field.offer} [{field.spell(field.get(setup))}]? "
                setup = self._insist(question, partial(field.typed, setup))
        self.session.choose(setup)
        self._introduce()

    def _open_game(self) -> bool:
        games = self.session.games()
        if not games:
            say("There are no other games yet.")
            return False
        for number, game in enumerate(games, 1):
            say(f"{number}. {game.summary}")
            if number % _LISTED_GAMES and number < len(games):
                continue
            onward = "more" if number < len(games) else "none"
            if answer := self._ask(f"Which number? Return for {onward}: "):
                break
        else:
            return False
        try:
            if not 1 <= _number(answer) <= len(games):
                raise ParlourError(f"the games are 1 to {len(games)}")
            self.session.reopen(games[_number(answer) - 1])
        except ParlourError as error:
            say(sentence(error))
            return False
        self._introduce()
        return True

    def _review(self) -> None:
        from parlour.gomoku.ui.lines.review import review_in_lines

        game = review_in_lines(self.session.finished_game(), self.controller.player)
        if game is not None:
            self.session.play_on(game)
            self._introduce()


def _number(text: str) -> int:
    """A count that was typed, or 0 for anything else."""
    return int(text) if text.isdecimal() and len(text) < 10 else 0
