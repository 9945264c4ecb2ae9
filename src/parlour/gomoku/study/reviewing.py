"""Going through a reviewed game."""

from parlour.common.errors import ParlourError
from parlour.common.store import Store
from parlour.gomoku.coach import commentary
from parlour.gomoku.coach.assessment import Analyst
from parlour.gomoku.coach.commentary import SIGNS, percent, shown_line, spell
from parlour.gomoku.coach.progress import Progress
from parlour.gomoku.coach.review import NODES, Judgement, Review, Verdict
from parlour.gomoku.rules import Colour, Game, Point
from parlour.gomoku.rules.diagram import Diagram
from parlour.gomoku.rules.points import label
from parlour.gomoku.study.desk import (
    Activity,
    Chart,
    Command,
    Desk,
    Note,
    Page,
    Tone,
    play_command,
    save_command,
    spelt_line,
)
from parlour.gomoku.study.retrying import Retrying

TONES = {
    Verdict.GOOD: Tone.GOOD,
    Verdict.INACCURACY: Tone.STRONG,
    Verdict.MISTAKE: Tone.DOUBTFUL,
    Verdict.BLUNDER: Tone.BAD,
}
_ABOUT = """\
A move is judged by how far it lowers its player's chances: ?! is an
inaccuracy, ? a mistake and ?? a blunder. Numbered stones show a line
of play. Click a stone, the chart or the list to go to that move."""


def move_title(review: Review, number: int) -> str:
    """Such as `23. Black K11??`."""
    judgement = review.judgements.get(number)
    move = commentary.name(review.moves[number - 1], review.game.size)
    sign = SIGNS[judgement.verdict] if judgement else ""
    return f"{number}. {review.positions[number - 1].to_move} {move}{sign}"


class Reviewing(Activity):
    """Opens on a summary; `number` is then the move on show."""

    def __init__(
        self, desk: Desk, game: Game, player: Colour | None = None, nodes: int = NODES
    ) -> None:
        super().__init__(desk)
        self.review = Review(commentary.copy_of(game), nodes)
        self.player = player
        self.number: int | None = None
        self.paused = False
        self._revealed = False
        self._new_puzzles = 0

    def think(self, analyst: Analyst) -> None:
        if self.paused or self.review.finished:
            return
        for _ in self.review.work(analyst):
            if self.review.finished and self.player is not None:
                missed = self.review.missed_wins(self.player)
                self._new_puzzles = Progress(Store()).add_own(missed)
            self.desk.refresh()

    def choose(self, point: Point) -> None:
        if point not in self.review.moves:
            raise ParlourError(f"no move was played at {label(point, self.review.game.size)}")
        self.go_to(self.review.moves.index(point) + 1)

    def go_to(self, number: int) -> None:
        self.number, self._revealed = min(max(number, 0), len(self.review.moves)), False

    def page(self) -> Page:
        review = self.review
        judged = sorted(review.judgements.items())
        faults = {n: TONES[each.verdict] for n, each in judged if each.verdict is not Verdict.GOOD}
        rows = [
            Note(
                f"{' ' * (n < 10) + move_title(review, n):<17}{self._gist(n)}",
                tone,
                n == self.number,
            )
            for n, tone in faults.items()
        ]
        return Page(
            "Review",
            self._diagram(),
            self.summary() if self.number is None else self._move_notes(self.number),
            self._commands(),
            aiming=False,
            rows=rows,
            chart=Chart(review.black_chances(), faults, self._shown),
            progress=None if review.finished else (len(judged), len(review.moves)),
            about=_ABOUT,
        )

    def summary(self) -> list[Note]:
        review, game = self.review, self.review.game
        if not review.moves:
            return [Note("This game has no moves to review.")]
        lines = []
        for colour, name in zip(Colour, (game.black, game.white), strict=True):
            who = "you" if colour is self.player else name[:30]
            lines.append(
                f"{colour}{f' ({who})' if who else ''}: {commentary.tally(review, colour)}."
            )
        notes = [Note(line) for line in lines] if review.judgements else []
        if not review.finished:
            done = f"{len(review.judgements)} of {len(review.moves)} moves"
            return [Note(f"Stopped after {done}."), *notes] if self.paused else notes
        if verdict := commentary.conclusion(review):
            notes.insert(0, Note(verdict, Tone.STRONG))
        if self._new_puzzles:
            notes.append(Note("The wins that you missed will come back as puzzles.", Tone.QUIET))
        return notes

    @property
    def _shown(self) -> int:
        return len(self.review.moves) if self.number is None else self.number

    @property
    def _fault(self) -> Judgement | None:
        judgement = self.review.judgements.get(self.number or 0)
        return judgement if judgement and judgement.verdict is not Verdict.GOOD else None

    def _gist(self, number: int) -> str:
        judgement = self.review.judgements[number]
        return "missed win" if judgement.missed_win else judgement.verdict

    def _diagram(self) -> Diagram:
        number, fault = self._shown, self._fault
        if self._revealed and (judgement := self.review.judgements.get(number)):
            before = self.review.moves[number - 2] if number > 1 else None
            return Diagram(judgement.position, before, variation=shown_line(judgement.best))
        last = self.review.moves[number - 1] if number else None
        line = fault.reply.line if fault and fault.reply.won else ()
        return Diagram(self.review.positions[number], last, variation=line)

    def _move_notes(self, number: int) -> list[Note]:
        if number == 0:
            return [Note("The start of the game.")]
        title, judgement = move_title(self.review, number), self.review.judgements.get(number)
        if judgement is None:
            return [Note(title, Tone.STRONG), Note("Not judged yet.", Tone.QUIET)]
        best, size = judgement.best, self.review.game.size
        chances = f"{percent(best.chance)} to {percent(judgement.played.chance)}"
        notes = [Note(f"{title}  {judgement.verdict}", TONES[judgement.verdict])]
        if self._revealed:
            notes += [Note(text) for text in [commentary.advice(judgement)] if text]
            return [*notes, Note(f"Best line: {spell(shown_line(best), size)}", Tone.QUIET)]
        notes.append(Note(commentary.remark(judgement)))
        if line := spelt_line(self._diagram()):
            notes += line
        elif chances not in notes[-1].text:
            notes.append(Note(f"{judgement.colour}'s chances: {chances}.", Tone.QUIET))
        return notes

    def _commands(self) -> list[Command]:
        review, here = self.review, self._shown
        first = 1 if self.number is None else here + 1
        leave = self.back()
        if not review.finished and not self.paused:
            leave = Command("Esc", "stop", "Stop judging", lambda: self._pause(True), "stop")
        commands = [
            Command("r", "retry", "Try this mistake again, or all of yours", self._retry, "retry"),
            Command("]", "turn", "Next turning point", lambda: self._turn(1), "turns"),
            Command("[", "lastturn", "Previous turning point", lambda: self._turn(-1)),
            Command(".", "next", "Next move", lambda: self.go_to(first), "step"),
            Command(",", "previous", "Previous move", lambda: self.go_to(here - 1)),
            Command("<", "start", "Start of the game", lambda: self.go_to(0)),
            Command(">", "end", "End of the game, with the summary", self._sum_up),
            Command("g", "go", "Go to a move by number", self._go, asks="Which move?"),
            Command("v", "best", "Show or hide the best line", self._reveal, "best"),
            Command("a", "analyse", "Open the analysis board here", self._analyse, "analyse"),
            play_command(self._play),
            save_command("review", lambda name: self.desk.save(commentary.annotated(review), name)),
            leave,
        ]
        if self.paused and not review.finished:
            resume = Command("c", "continue", "Judge the rest", lambda: self._pause(False), "go on")
            commands.insert(0, resume)
        return commands

    def _pause(self, paused: bool) -> None:
        self.paused = paused

    def _sum_up(self) -> None:
        self.number, self._revealed = None, False

    def _go(self, text: str) -> None:
        last = len(self.review.moves)
        if not (text.isdecimal() and len(text) < 9 and int(text) <= last):
            raise ParlourError("no such move", f"give a number from 0 to {last}")
        self.go_to(int(text))

    def _turn(self, step: int) -> None:
        turns = self.review.turning_points()[::step]
        if not turns:
            raise ParlourError("no turning point has been found")
        ahead = [n for n in turns if self.number is None or (n - self.number) * step > 0]
        self.go_to((ahead or turns)[0])

    def _reveal(self) -> None:
        if self.number not in self.review.judgements:
            raise ParlourError("go to a move that has been judged first")
        self._revealed = not self._revealed

    def _retry(self) -> None:
        if self.number and (fault := self._fault):
            later = [n for n in self.review.turning_points(fault.colour) if n > self.number]
            numbers = [self.number, *later]
        else:
            numbers = self.review.turning_points(self.player)
        if not numbers:
            raise ParlourError("no mistake has been found to try again")
        self.desk.open(Retrying(self.desk, self.review, numbers, self.go_to))

    def _ply_on_board(self) -> int:
        return self._shown - self._revealed

    def _analyse(self) -> None:
        from parlour.gomoku.study.exploring import Exploring

        game = commentary.annotated(self.review)
        node = [game.root, *game.root.main_line()][self._ply_on_board()]
        self.desk.open(Exploring(self.desk, game, node))

    def _play(self) -> None:
        self.desk.play_on(Game(self.review.game.start, self.review.moves[: self._ply_on_board()]))
