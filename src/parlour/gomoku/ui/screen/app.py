"""Gomoku on the full screen."""

from textual import events
from textual.screen import ModalScreen, Screen

from parlour.common.tui.app import ParlourApp
from parlour.gomoku.play.session import Opening, Session
from parlour.gomoku.ui.screen.play_screen import PlayScreen


class GomokuApp(ParlourApp[None]):
    SMALLEST = (72, 20)

    def __init__(self, session: Session, opening: Opening, *, debug_pane: bool = False) -> None:
        super().__init__(session.settings)
        self._game = (session, opening, debug_pane)

    def get_default_screen(self) -> Screen[None]:
        return PlayScreen(*self._game)

    async def on_event(self, event: events.Event) -> None:
        # A question hears a key before any binding does, and before the next key is looked at.
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            screen = self.screen
            if isinstance(screen, PlayScreen) and not self.too_small and screen.answer(event):
                return
            own_dialog = isinstance(screen, ModalScreen) and len(self.screen_stack) == 2
            if own_dialog and isinstance(event, events.Key) and event.key == "Q":
                self.exit()
        await super().on_event(event)
