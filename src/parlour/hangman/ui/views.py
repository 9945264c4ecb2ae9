"""Which full-screen view draws which page."""

from textual import events

from parlour.common.activity import ActivityStack
from parlour.common.profile import Profile
from parlour.common.tui.activity_app import ActivityApp
from parlour.common.tui.view import AnyView
from parlour.hangman.play.guessing import Puzzle
from parlour.hangman.ui.guessing import GuessingView


def view_for(content: object) -> type[AnyView]:
    if isinstance(content, Puzzle):
        return GuessingView
    from parlour.hangman.play.reverse import Question
    from parlour.hangman.play.summary import Summary
    from parlour.hangman.ui.answering import AnsweringView
    from parlour.hangman.ui.lists import ColumnsView, SummaryView

    if isinstance(content, Question):
        return AnsweringView
    return SummaryView if isinstance(content, Summary) else ColumnsView


class HangmanApp(ActivityApp):
    def __init__(self, stack: ActivityStack, profile: Profile) -> None:
        super().__init__(stack, profile, view_for)

    async def on_event(self, event: events.Event) -> None:
        view = self.view if isinstance(event, events.Key) and event.key in ("n", "N") else None
        if not (isinstance(view, GuessingView) and event.time < view.deaf_until):
            await super().on_event(event)
