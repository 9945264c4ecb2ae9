"""Who may reach the server, under which names, and what every answer tells the browser."""

import hashlib
import secrets
import socket
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK_NAMES = ("127.0.0.1", "localhost")
_GUEST_COOKIE = "parlour-guest"
_COOKIE_SECONDS = 365 * 86_400
_GUEST_PATHS = ("/join", "/socket")
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}
_NOT_THE_OWNER = "This is somebody's own Parlour. Open the address that `parlour serve` printed."


class Access(NamedTuple):
    secret: str
    port: int
    hosts: frozenset[str]
    """The names under which the server may be asked for. Any other may be DNS rebinding."""
    public: str | None
    """The address at which guests arrive, ending in a slash. None lets no guest in."""

    @classmethod
    def of(cls, secret: str, port: int, *, share: bool, url: str | None) -> "Access":
        names = [*network_addresses(), socket.gethostname().lower()] if share else []
        public = url or (f"http://{names[0]}:{port}/" if share else None)
        hosts = {f"{name}:{port}" for name in (*_LOOPBACK_NAMES, *names)}
        hosts |= {host.removesuffix(":80") for host in hosts}
        if url:
            hosts.add(urlsplit(url).netloc.lower())
        return cls(secret, port, frozenset(hosts), public)

    @property
    def owner_address(self) -> str:
        return f"http://127.0.0.1:{self.port}/?token={self.secret}"

    def is_owner(self, connection: HTTPConnection) -> bool:
        return self.is_secret(connection.cookies.get(self._owner_cookie, ""))

    def is_secret(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(errors="replace"), self.secret.encode())

    def admit_owner(self, connection: HTTPConnection, response: Response) -> None:
        self._set_cookie(connection, response, self._owner_cookie, self.secret)

    def admit_guest(self, connection: HTTPConnection, response: Response) -> None:
        if not guest_of(connection):
            self._set_cookie(connection, response, _GUEST_COOKIE, secrets.token_urlsafe(24))

    def refusal(self, connection: HTTPConnection) -> str | None:
        host, origin = connection.headers.get("host", "").lower(), connection.headers.get("origin")
        if host not in self.hosts:
            return "Parlour does not answer to that name. Behind a proxy, give it with --url."
        origins = [f"http://{host}"]
        if self.public:
            origins.append("{0.scheme}://{0.netloc}".format(urlsplit(self.public.lower())))
        if origin is not None and origin not in origins:
            return "Parlour answers only its own pages."
        path = connection.scope["path"]
        if (
            self.is_owner(connection)
            or (path == "/" and self.is_secret(connection.query_params.get("token", "")))
            or (self.public and (path in _GUEST_PATHS or path.startswith("/static/")))
        ):
            return None
        return _NOT_THE_OWNER

    @property
    def _owner_cookie(self) -> str:
        return f"parlour-{self.port}"  # Browsers share cookies among a host's ports.

    def _set_cookie(self, asker: HTTPConnection, response: Response, name: str, value: str) -> None:
        # With no path, a browser uses the page's own folder, which suits any proxy's prefix.
        secure = asker.url.scheme == "https"
        response.set_cookie(name, value, _COOKIE_SECONDS, path=None, secure=secure, httponly=True)


class Guard:
    """Stands before every route, WebSockets included."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                extra = [(name.encode(), value.encode()) for name, value in _HEADERS.items()]
                message["headers"] = [*message["headers"], *extra]
            await send(message)

        lifespan = scope["type"] == "lifespan"
        refusal = None if lifespan else self._access.refusal(HTTPConnection(scope))
        if refusal is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send_with_headers)


def guest_of(connection: HTTPConnection) -> str:
    """A name for this browser that does not give its cookie away, or nothing."""
    cookie = connection.cookies.get(_GUEST_COOKIE)
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()[:32] if cookie else ""


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to reach a neighbour first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    # Containers and virtual machines mostly take 172.16/12, and homes 192.168/16.
    found.sort(
        key=lambda it: (it.is_loopback, it.is_link_local, it.packed[0] == 172, it.packed[0] != 192)
    )
    return [str(address) for address in found]
