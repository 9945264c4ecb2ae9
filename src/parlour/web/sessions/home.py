"""The first page."""

import asyncio
from collections.abc import Sequence
from typing import Generic, NamedTuple

from parlour.common.activity import Activity, ActivityStack, Content, Page
from parlour.gomoku.coach.course import Course
from parlour.gomoku.coach.progress import Progress
from parlour.gomoku.play.autosave import unfinished
from parlour.gomoku.play.game_list import ListedGame
from parlour.web.session import Session
from parlour.web.storage import Storage

_LISTED = 5


class Link(NamedTuple):
    address: str
    title: str


class Home(NamedTuple):
    games: Sequence[ListedGame]
    rooms: Sequence[Link]
    sharing: bool
    course: Course


class Links(Activity, Generic[Content]):
    """A page that only leads elsewhere."""

    def __init__(self, stack: ActivityStack, heading: str, content: Content) -> None:
        super().__init__(stack)
        self._page = Page(heading, content, [], [])

    def page(self) -> Page[Content]:
        return self._page


class HomeSession(Session):
    async def open(self) -> None:
        waiting = await asyncio.to_thread(lambda: unfinished(self.profile))
        games = [ListedGame(it.name, it.summary, it.over) for it in waiting if not it.over]
        sharing = self.server.access.public is not None
        rooms = recent(self.server.storage, "room") if sharing else []
        course = await asyncio.to_thread(lambda: Course.of(Progress(self.profile.store)))
        home = Home(games[:_LISTED], rooms, sharing, course)
        self.stack.open(Links(self.stack, "Parlour", home))


def recent(storage: Storage, kind: str, most: int = _LISTED) -> list[Link]:
    """The newest of the stored things whose kind is also that of their address."""
    return [Link(f"{kind}/{name}", it["title"]) for name, it in storage.newest(kind, most).items()]
