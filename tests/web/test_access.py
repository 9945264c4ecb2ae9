"""Who is let in, and what is refused."""

import json
import socket

import pytest
from support import run
from support.server import PUBLIC, Served, invite, seated
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from parlour.web import limits


def test_without_the_secret_there_is_nothing_to_see():
    with Served("--no-open") as server:
        for path in ("/", "/?token=guess", "/?token=%ff", "/join", "/static/main.js", "/upload"):
            assert server.request(path).status == 403
        assert server.request("/", Cookie=f"parlour-{server.port}=guess").status == 403
        with pytest.raises(InvalidStatus):
            server.visit("parlour-guest=anyone")
        assert "--share" in server.owner().open("invite")["refusal"]
        assert server.secret not in server.errors


def test_the_secret_becomes_a_cookie_and_leaves_the_address(server):
    response = server.request(f"/?token={server.secret}")
    assert (response.status, response.headers["location"]) == (303, "./")
    assert "HttpOnly" in response.headers["set-cookie"]
    page = server.request("/", Cookie=server.owner_cookie)
    policy = page.headers["content-security-policy"]
    assert page.status == 200 and "default-src 'none'" in policy and "unsafe" not in policy
    assert server.request("/static/../storage.py", Cookie=server.owner_cookie).status == 404


def test_other_hosts_and_origins_are_refused_even_with_the_cookie(server):
    cookie = server.owner_cookie
    assert server.request("/", Cookie=cookie, Host="rebound.example").status == 403
    assert server.request("/", Cookie=cookie, Host="games.example").status == 200
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert server.request("/upload", "POST", b"h8", Cookie=cookie, Origin=origin).status == 403
        with pytest.raises(InvalidStatus):
            server.visit(cookie, origin=origin)
    assert server.visit(cookie, "home", origin="https://games.example").kind == "Home"


def test_a_guest_reaches_nothing_of_the_owners(server):
    owner, address = invite(server)
    assert owner.last["invitation"]["link"] == f"{PUBLIC}join#/{address}"
    guest = server.guest()
    key = server.upload("list.txt", b"banana")
    for page in ("home", "game", "games", "study", "library", "invite", f"list/{key}", "class"):
        assert "no such" in guest.open(page)["refusal"]
    assert "no such" in guest.open("class?pack=common")["refusal"]
    assert "no such game" in guest.open("room/guess")["refusal"]
    assert server.request("/", Cookie=guest.cookie).status == 403
    assert server.request("/upload", "POST", b"h8", Cookie=guest.cookie).status == 403
    assert "invitation" not in guest.open(address)
    assert server.secret not in "".join(owner.heard + guest.heard)


def test_no_request_names_a_path(server, home):
    owner = server.owner("study")
    assert "save" not in owner.actions
    assert "cannot be done" in owner.refused("save", str(home / "study.sgf"))
    assert not (home / "study.sgf").exists()
    (home / "words.txt").write_text("banana")
    for address in (f"study?file={home}/words.txt", f"list/{home}/words.txt", "game/../../x"):
        assert "refusal" in owner.open(address)
    assert "no pack" in owner.open("words?pack=../offensive")["refusal"].lower()


def test_an_upload_past_the_limit_is_refused_before_it_is_read(server):
    length = str((limits.UPLOAD_MIB << 20) + 1)
    response = server.request("/upload", "POST", Cookie=server.owner_cookie, Content_Length=length)
    assert (response.status, f"{limits.UPLOAD_MIB} MiB" in response.text) == (413, True)


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        (["{"], "not understood"),
        ([b"\x00"], "not understood"),
        (['{"action": "join", "answer": "\\ud800"}'], "not understood"),
        ([json.dumps({"action": "join", "answer": "x" * 2000})], "1 KiB"),
        (['{"watching": true}'] * 500, "messages a second"),
    ],
)
def test_bad_messages_end_only_their_own_connection(server, messages, cause):
    owner, friend, _ = seated(server)
    frames = [
        Frame(Opcode.TEXT, it.encode()) if isinstance(it, str) else Frame(Opcode.BINARY, it)
        for it in messages
    ]
    # In one write: writing on after the server has closed could discard its refusal.
    friend.socket.socket.sendall(b"".join(frame.serialize(mask=True) for frame in frames))
    assert cause in friend.message_with("refusal")["refusal"]
    owner.act("point", "H8", until=lambda it: it.content["moves"])


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("parlour", "serve", "--no-open", "--port", taken.getsockname()[1])
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "is in use" in done.stderr


def test_sharing_says_that_it_is_plain_http():
    with Served("--share") as server:
        assert "plain HTTP" in [server.process.stdout.readline() for _ in range(3)][-1]
        assert server.request("/join").status == 200
        assert server.request("/").status == 403
