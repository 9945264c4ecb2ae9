"""A browser tab's WebSocket: it opens an address and sends actions, and is sent pages."""

import asyncio
import base64
import contextlib
import json
from collections import deque
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from parlour.common.activity import sentence
from parlour.common.errors import ParlourError
from parlour.web import limits
from parlour.web.access import guest_of
from parlour.web.addresses import resolve
from parlour.web.server import Server
from parlour.web.session import OWNER, Session

_REFUSED = 4000  # As a close code, this tells a page not to try again.
_LONGEST_ADDRESS = 2000
_UNSENT = 32


class BrowserTab:
    def __init__(self, server: Server, socket: WebSocket) -> None:
        self.watching = True
        self._server, self._socket = server, socket
        self._visitor = OWNER if server.access.is_owner(socket) else guest_of(socket)
        self._host = socket.client.host if socket.client else ""
        self._session: Session | None = None
        self._serial = 0  # Counts the addresses opened, so that a page can ignore a late answer.
        self._unsent: deque[dict[str, Any]] = deque(maxlen=_UNSENT)
        self._stale = False
        self._wanted = asyncio.Event()

    def refresh(self) -> None:
        self._stale = True
        self._wanted.set()

    def refuse(self, error: ParlourError) -> None:
        self._leave(may_return=False)
        self._post(refusal=sentence(error))

    def notify(self, text: str) -> None:
        self._post(notice=text)

    async def serve(self) -> None:
        server, socket = self._server, self._socket
        await socket.accept()
        server.connections[self._host] += 1
        sender = asyncio.create_task(self._send())
        if self._visitor == OWNER:
            server.show_notices(self.notify)
        try:
            try:
                self._check_admission()
                await self._receive()
            except ParlourError as error:
                sender.cancel()
                await socket.send_json({"refusal": sentence(error)})
                await socket.close(_REFUSED)
        except WebSocketDisconnect:
            pass
        finally:
            sender.cancel()
            server.notice_views.discard(self.notify)
            server.connections[self._host] -= 1
            self._leave(may_return=True)

    def _check_admission(self) -> None:
        if not self._visitor:
            raise ParlourError("this page needs its cookie", "allow cookies, and reload")
        counts = self._server.connections
        if self._visitor != OWNER and (
            counts.total() > limits.CONNECTIONS
            or counts[self._host] > limits.CONNECTIONS_AN_ADDRESS
        ):
            raise ParlourError("the server has as many visitors as it takes", "try again later")

    async def _receive(self) -> None:
        allowance = limits.Allowance(2 * limits.MESSAGES_A_SECOND, 2)
        longest = limits.MESSAGE_BYTES if self._visitor == OWNER else limits.GUEST_MESSAGE_BYTES
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            text = event.get("text") or ""
            if not allowance.take():
                cause = f"over the limit of {limits.MESSAGES_A_SECOND} messages a second"
                raise ParlourError(cause, "reload the page")
            if len(text) > longest:
                raise ParlourError(f"over the limit of {longest >> 10} KiB a message")
            try:
                message = json.loads(text)
                json.dumps(message, ensure_ascii=False).encode()  # No lone surrogates.
            except (ValueError, RecursionError):
                message = None
            try:
                await self._obey(message)
            except (ParlourError, WebSocketDisconnect):
                raise
            except Exception as error:
                if self._session is None:
                    raise
                self._session.fail(error)

    async def _obey(self, message: object) -> None:
        session = self._session
        match message:
            case {"open": str(address)} if len(address) <= _LONGEST_ADDRESS:
                await self._open(address)
            case {"action": str(name), "answer": str(answer)}:
                if session:
                    session.act(name, answer)
            case {"download": str(format)}:
                if session:
                    await self._download(session, format)
            case {"watching": bool(watching)}:
                self.watching = watching
                self._post()
                if session:
                    session.follow_tabs()
            case _:
                raise ParlourError("that message is not understood", "reload the page")

    async def _open(self, address: str) -> None:
        self._leave(may_return=False)
        self._serial += 1
        if not address:
            return
        sessions = self._server.sessions
        try:
            kind, address = resolve(self._server, self._visitor, self._host, address)
            if (key := (self._visitor, address)) not in sessions:
                self._session = fresh = kind(self._server, *key)
                await fresh.open()
                if sessions.setdefault(key, fresh) is not fresh:  # Another tab was quicker.
                    fresh.close()
            self._session = sessions[key]
            self._session.attach(self)
        except ParlourError as error:
            self.refuse(error)
        except Exception:
            if self._session:
                self._session.tabs.add(self)  # So that it hears of the failure.
            raise

    async def _download(self, session: Session, format: str) -> None:
        try:
            file = await session.download(format)
            self._post(file={"name": file.name, "base64": base64.b64encode(file.data).decode()})
        except ParlourError as error:
            self.notify(sentence(error))

    def _leave(self, *, may_return: bool) -> None:
        session, self._session, self._stale = self._session, None, False
        if session:
            session.detach(self, may_return=may_return)

    def _post(self, **fields: object) -> None:
        self._unsent.append({"serial": self._serial, **fields})
        self._wanted.set()

    async def _send(self) -> None:
        """A slow tab is sent only the latest page, so nothing piles up for it."""
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while await self._wanted.wait():
                self._wanted.clear()
                if self._stale and (session := self._session):
                    self._stale = False
                    try:
                        self._unsent.append({"serial": self._serial, **session.message()})
                    except Exception as error:
                        session.fail(error)
                while self._unsent:
                    text = json.dumps(self._unsent.popleft(), separators=(",", ":"))
                    await self._socket.send_text(text)
