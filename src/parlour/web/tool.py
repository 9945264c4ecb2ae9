"""`parlour serve`: everything, in a browser."""

import argparse
import errno
import secrets
import socket
import sys
import threading
from urllib.parse import urlsplit

from parlour.common.command import Parser, whole_number
from parlour.common.errors import ParlourError, reason
from parlour.common.lines import say

_PORT = 8015
_CLOSING_SECONDS = 2
_SWITCH_SECONDS = 0.0002


def parser() -> Parser:
    parser = Parser("parlour serve", "Play, study and teach in a browser.")
    add = parser.add_argument
    add(
        "--port",
        type=whole_number(0, 65_535),
        default=_PORT,
        metavar="N",
        help=f"listen on this port; 0 picks a free one (default {_PORT})",
    )
    add("--share", action="store_true", help="let friends and pupils in from the local network")
    add("--url", type=_url, metavar="URL", help="let them in through a proxy at this address")
    add("--no-open", action="store_true", help="do not open a browser")
    return parser


def run(options: argparse.Namespace) -> None:
    import uvicorn

    from parlour.common.profile import Profile
    from parlour.common.system import allow_many_files
    from parlour.web import limits
    from parlour.web.access import Access
    from parlour.web.app import application
    from parlour.web.server import Server
    from parlour.web.storage import Storage

    listener = _listen("0.0.0.0" if options.share else "127.0.0.1", options.port)
    profile = Profile()
    storage = Storage(profile.notices)
    if not (kept := storage.get("secret", "owner")):
        storage.put("secret", "owner", kept := {"secret": secrets.token_urlsafe(24)})
    port = listener.getsockname()[1]
    access = Access.of(kept["secret"], port, share=options.share, url=options.url)
    allow_many_files(2 * limits.CONNECTIONS)
    # After each system call the server waits this long for a thinking thread to let go of Python.
    sys.setswitchinterval(_SWITCH_SECONDS)
    config = uvicorn.Config(
        application(Server(access, profile, storage)),
        ws="websockets-sansio",
        ws_max_size=4 * limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,  # Its buffers would be most of a connection's memory.
        limit_concurrency=limits.CONNECTIONS + limits.CONNECTIONS // 4,
        log_level="critical",
        access_log=False,  # It would hold the owner's secret.
        server_header=False,
        timeout_graceful_shutdown=_CLOSING_SECONDS,
    )
    say(access.owner_address, "That address is yours alone. Ctrl+C stops the server.")
    if access.public:
        say(f"Invite a friend or open a class there. Guests arrive at {access.public}join")
    if options.share:
        say("This is plain HTTP: others on the network can read what guests send and see.")
    if not options.no_open:
        threading.Thread(target=_open_browser, args=[access.owner_address], daemon=True).start()
    with listener:
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        cause = "is in use, perhaps by another parlour serve" if busy else "cannot be used"
        detail = "" if busy else f" ({reason(error)})"
        raise ParlourError(f"port {port} {cause}{detail}", "pick another with --port") from None


def _open_browser(address: str) -> None:
    import webbrowser

    webbrowser.open(address)


def _url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError(f"{text!r} is not like https://example.org/parlour/")
    return text.rstrip("/") + "/"
