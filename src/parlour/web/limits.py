"""How much the server takes on. docs/browser.md states each limit."""

import time

from parlour.common.errors import ParlourError

UPLOAD_MIB = 64
MESSAGE_BYTES = 256 << 10
GUEST_MESSAGE_BYTES = 1 << 10
CONNECTIONS = 4000
CONNECTIONS_AN_ADDRESS = 500
WATCHERS = 100
ROOMS = 2000
MESSAGES_A_SECOND = 60
WRONG_CODES_A_MINUTE = 120
WRONG_CODES_A_MINUTE_AN_ADDRESS = 40
GUEST_REVIEWS = 8
DAYS_KEPT = 400


class Allowance:
    """So many events in so many seconds, earned back steadily."""

    def __init__(self, events: int, seconds: float) -> None:
        self._most = self._left = float(events)
        self._rate = events / seconds
        self._since = time.monotonic()

    @property
    def spent(self) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._since) * self._rate)
        self._since = now
        return self._left < 1

    def take(self) -> bool:
        """Count an event, unless none is left."""
        if self.spent:
            return False
        self._left -= 1
        return True


class WrongCodes:
    """Keeps a class's short code from being found by trying, from one address or from many."""

    def __init__(self) -> None:
        self._all = Allowance(WRONG_CODES_A_MINUTE, 60)
        self._by_address: dict[str, Allowance] = {}

    def check(self, address: str) -> None:
        """Refuses a right code too, or the refusals would tell which one it is."""
        own = self._by_address.get(address)
        if self._all.spent or (own and own.spent):
            raise ParlourError("too many wrong codes", "wait a minute, or use the QR code")

    def count(self, address: str) -> None:
        self._all.take()
        fresh = Allowance(WRONG_CODES_A_MINUTE_AN_ADDRESS, 60)
        self._by_address.setdefault(address, fresh).take()
