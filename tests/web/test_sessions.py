"""The owner's games and studies, through the server."""

import psutil
from support import run
from support.mocks import eventually
from support.server import moves, offering, showing

from parlour.gomoku.coach import puzzles


def test_a_game_goes_from_the_browser_to_the_terminal_and_back(server):
    owner = server.owner("new")
    owner.act("players", "two")
    owner.act("start", until=showing("GameContent"))
    owner.act("point", "H8", until=moves(1))
    address = owner.last["address"]
    owner.open("home")
    assert run("gomoku", "--resume", input="I9\nquit\n").returncode == 0
    assert owner.open(address)["page"]["content"]["moves"] == [[7, 7], [8, 8]]


def test_a_kill_loses_no_move_guess_or_variation(server):
    game, words, study = (server.owner(address) for address in ("game", "words", "study"))
    game.act("point", "H8", until=moves(2))
    words.act("guess", "e", until=lambda it: it.content["tried"])
    study.act("point", "C3", until=lambda it: len(it.content["tree"]) == 2)
    server.restart()
    for before, field in ((game, "moves"), (words, "cells"), (words, "tried"), (study, "tree")):
        after = server.owner(before.last["address"])
        after.wait_for(lambda it: it.kind != "AnalysisContent" or it.content["unsaved"])
        assert after.content[field] == before.content[field]


def test_the_hidden_word_is_not_sent_before_its_time(server):
    key = server.upload("one.txt", b"xylophone")
    owner = server.owner(f"words?list={key}")
    owner.act("guess", "o", until=lambda it: it.content["tried"])
    assert "xyl" not in "".join(owner.heard)
    assert "".join(cell["text"] for cell in owner.content["cells"]) == "___o__o__"


def test_a_puzzles_answer_is_not_sent_before_its_time(server):
    puzzle = puzzles.built_in()[0]
    owner = server.owner(f"puzzle/{puzzle.id}")
    answer = "[{},{}".format(*puzzle.line[0])
    assert answer + "," not in owner.heard[-1] and answer + "]" not in owner.heard[-1]
    owner.act("answer", until=offering("next"))
    assert answer in owner.heard[-1]


def test_the_course_and_the_themes_refuse_bad_addresses_and_guests(server):
    owner, guest = server.owner(), server.guest()
    for address in ("game?step=9", "puzzle?step=0", "puzzle?theme=chess"):
        assert "no such" in owner.open(address)["refusal"]
    for address in ("course", "learn", "themes", "results"):
        assert "page" in owner.open(address) and "refusal" in guest.open(address)


def test_a_dropped_file_opens_and_comes_back_in_another_format(server):
    key = server.upload("two.sgf", b"(;SZ[15]PB[One];B[hh];W[ig]C[<b>])(;SZ[15];B[aa])")
    owner = server.owner(f"study?file={key}")
    owner.wait_for(lambda it: len(it.content["rows"]) == 2)
    owner.act("open", "1", until=showing("AnalysisContent"))
    assert owner.download("pos") == b"h8i9\n"
    owner.act("diagram", until=showing("DiagramContent"))
    assert owner.download("png").startswith(b"\x89PNG")


def test_an_ambiguous_file_is_named_and_can_be_read_either_way(server):
    owner, address = server.owner(), f"study?file={server.upload('game.txt', b'K10 L11')}"
    assert owner.open(address)["refusal"].startswith("game.txt: the lettering is ambiguous")
    for choice, letters in (("format=bsd", 19), ("format=pos&size=20&rule=caro", 20)):
        assert (
            len(owner.open(f"{address}&{choice}")["page"]["content"]["diagram"]["letters"])
            == letters
        )
    assert owner.content["diagram"]["rule"] == "caro"
    assert "refusal" in owner.open(f"{address}&format=pos&rule=chess")


def test_the_engine_stops_when_nobody_watches(server):
    owner = server.owner("study")
    owner.wait_for(lambda it: it.content["lines"])
    owner.send(watching=False)
    process = psutil.Process(server.process.pid)
    eventually(lambda: process.cpu_percent(0.2) == 0)
    owner.act("point", "H8", until=lambda it: len(it.content["tree"]) == 2)
    assert (process.cpu_percent(0.3) < 50, owner.content["lines"]) == (True, [])
    owner.send(watching=True)
    owner.wait_for(lambda it: it.content["lines"])
