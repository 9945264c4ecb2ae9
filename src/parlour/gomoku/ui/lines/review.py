"""A review in line mode: progress, a report, and then the same commands as on the full screen."""

import sys

from parlour.common.lines import say
from parlour.gomoku.coach import commentary
from parlour.gomoku.coach.review import Review, Verdict
from parlour.gomoku.rules import Colour, Game
from parlour.gomoku.study.desk import Desk
from parlour.gomoku.study.reviewing import Reviewing, move_title
from parlour.gomoku.ui.lines.study import converse, interruptible, prompt_line

_BAR = 20


def review_in_lines(game: Game, player: Colour | None = None) -> Game | None:
    """Returns the game to play on from, if the player asked for one."""
    desk = Desk(live=False)
    desk.open(reviewing := Reviewing(desk, game, player))
    return present(reviewing, interactive=True)


def present(reviewing: Reviewing, *, interactive: bool) -> Game | None:
    desk = reviewing.desk
    judge_all(reviewing, watched=sys.stdout.isatty())
    say(*report(reviewing.review), *(note.text for note in reviewing.summary()))
    if not interactive:
        return None
    say(prompt_line(desk.page()))
    return converse(desk, introduced=True)


def judge_all(reviewing: Reviewing, *, watched: bool) -> None:
    """Judge every move, unless ^C comes first. A watcher hears of turning points as they come."""
    desk, review = reviewing.desk, reviewing.review

    def tell() -> None:
        done, total = len(review.judgements), len(review.moves)
        number = total - done + 1
        found = review.judgements[number].is_turning_point
        if found or 4 * done // total > 4 * (done - 1) // total:
            bar = f"[{'#' * (_BAR * done // total):.<{_BAR}}] {done} of {total}"
            say(f"{bar}, found {move_title(review, number)}" if found else bar)

    silence = desk.refresh
    with interruptible() as stop:
        if watched:
            say("Judging the moves, from the last to the first. Ctrl+C stops.")
            desk.refresh = tell
        desk.think(stop)
    desk.refresh, reviewing.paused = silence, not review.finished


def report(review: Review) -> list[str]:
    """A row for each move, with Black's chance after it as a bar, and words under each fault."""
    lines = [f"{'Move':<19}{'Verdict':<12}Black's chances"] if review.judgements else []
    chances, size = review.black_chances(), review.game.size
    for number, judgement in sorted(review.judgements.items()):
        chance = chances[number] or 0.0
        bar = f"{commentary.percent(chance):>4} {'#' * round(chance * _BAR)}".rstrip()
        lines.append(f"{move_title(review, number):<19}{judgement.verdict:<12}{bar}")
        if judgement.verdict is not Verdict.GOOD:
            lines.append(f"    {commentary.explanation(judgement)}")
            for assessment in (judgement.best, judgement.reply):
                if assessment.won and len(assessment.line) > 1:
                    winner = (
                        judgement.colour if assessment is judgement.best else judgement.colour.other
                    )
                    lines.append(f"    {winner}'s win: {commentary.spell(assessment.line, size)}")
    return [*lines, ""] if lines else []
