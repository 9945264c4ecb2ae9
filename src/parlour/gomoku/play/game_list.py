"""The list of unfinished and past games."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from parlour.common.activity import Action, Activity, ActivityStack, Page
from parlour.common.errors import ParlourError
from parlour.common.profile import Profile
from parlour.gomoku.play import autosave, results


class ListedGame(NamedTuple):
    name: str
    summary: str
    over: bool


class ListContent(NamedTuple):
    games: Sequence[ListedGame]
    """The unfinished ones and then the finished, the newest of each first."""


class GameList(Activity):
    """`reopen` is given the name of the game that is picked. The one named `omit` is left out."""

    def __init__(
        self,
        stack: ActivityStack,
        profile: Profile,
        reopen: Callable[[str], object],
        omit: str = "",
    ) -> None:
        super().__init__(stack)
        self._reopen = reopen
        others = [g for g in autosave.unfinished(profile) if g.name != omit and not g.over]
        self.games = [
            ListedGame(g.name, g.summary, g.over) for g in others + results.past_games(profile)
        ]

    def page(self) -> Page[ListContent]:
        pick = Action("open", "Open a game, by its number", self._pick, asks="Which number?")
        return Page("Your games", ListContent(self.games), [], [pick, self.back("Cancel")])

    def _pick(self, text: str) -> None:
        self.stack.close()
        if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= len(self.games)):
            raise ParlourError(f"the games are 1 to {len(self.games)}")
        self._reopen(self.games[int(text) - 1].name)
