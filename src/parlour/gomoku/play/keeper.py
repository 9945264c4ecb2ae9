"""Seeing to it that a game is never lost: autosaved while it lasts, and stored when it ends."""

from parlour.common.store import Store
from parlour.gomoku.play import results
from parlour.gomoku.play.autosave import Autosave
from parlour.gomoku.play.controller import Controller
from parlour.gomoku.play.saved import to_fields


class Keeper:
    """Follows one controller. A game always enters one place before it leaves the other."""

    def __init__(self, controller: Controller, store: Store, autosave: Autosave | None) -> None:
        """`autosave` is the file that the game was resumed from, if any."""
        self._controller = controller
        self._store = store
        self._autosave = autosave or Autosave()
        self.name = self._autosave.name
        self._saved = autosave is not None
        # A kill between the two places leaves a game in both.
        self._record = results.record_of(store, autosave.name) if autosave else None
        self._opened = [*controller.steps, *reversed(controller.undone)]
        controller.on_change = self.save
        if autosave and (controller.state.over or self._record is not None):
            self.save()

    def save(self) -> None:
        controller = self._controller
        if not self._saved and [*controller.steps, *reversed(controller.undone)] == self._opened:
            return  # Stepping through a file or a past game makes no new game of it.
        fields = to_fields(controller, self.name)
        self._autosave.write(fields)
        self._saved = True
        if not controller.state.over:
            if self._record is not None:
                self._store.remove(self._record)
            self._record = None
            return
        if self._record is None:
            self._record = results.keep(self._store, fields)
        if self._record > 0:
            self._autosave.delete()

    def close(self) -> None:
        """Let go of the game, with its clock as it stands."""
        controller = self._controller
        if self._saved and controller.setup.clock and not controller.state.over:
            self._autosave.write(to_fields(controller, self.name, controller.spent))
        self._autosave.release()
