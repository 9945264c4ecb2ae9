"""Pupils on their own devices."""

from support.server import offering, showing

from parlour.web import limits

LIST = b"word,clue\nquartz,a mineral\njinx,bad luck\n"


def open_class(server):
    teacher = server.owner(f"class?list={server.upload('week3.csv', LIST)}")
    return teacher, teacher.last["address"]


def join(server, address, nickname):
    pupil = server.guest(address)
    pupil.act("join", nickname, until=offering("guess"))
    return pupil


def finish_word(pupil):
    pupil.act("word", {6: "quartz", 4: "jinx"}[len(pupil.content["cells"])], offering("next"))


def test_a_lesson_from_the_code_to_the_results(server):
    teacher, _ = open_class(server)
    code = teacher.last["code"]
    pupil = join(server, f"code/{code[:3].lower()}%20{code[3:]}", "=cmd()")
    other = join(server, f"code/{code}", "Second")
    finish_word(pupil)
    teacher.wait_for(lambda it: [each["played"] for each in it.content["pupils"]] == [1, 0])
    other.act("guess", "e", until=lambda it: it.content["tried"])
    assert not any(it in "".join(other.heard) for it in ("quartz", "jinx", "mineral", "cmd"))
    teacher.act("close", until=offering("yes"))
    teacher.act("yes", until=lambda it: it.content["closed"])
    other.wait_for(showing("Summary"))
    assert len(teacher.content["hardest"]) == 1
    assert b"\r\n'=cmd(),1,1,0" in teacher.download("csv")
    assert "No class has that code" in server.guest().open(f"code/{code}")["refusal"]


def test_a_kill_loses_no_guess(server):
    _, address = open_class(server)
    pupil = join(server, address, "First")
    pupil.act("guess", "e", until=lambda it: it.content["tried"])
    server.restart()
    assert server.visit(pupil.cookie, address).content == pupil.content
    assert server.guest(address).kind == "Nickname"


def test_a_removed_pupil_stays_out_of_a_locked_room(server):
    teacher, address = open_class(server)
    pupil = join(server, address, "First")
    assert "cannot be done" in pupil.refused("close")
    pupil.send(download="csv")
    assert "nothing to download" in pupil.message_with("notice")["notice"]
    teacher.act("lock")
    teacher.act("remove", "1")
    pupil.wait_for(showing("Removed"))
    pupil.act("join", "Again", until=lambda it: "no more pupils" in it.heard[-1])


def test_codes_cannot_be_found_by_trying(server):
    teacher, address = open_class(server)
    guest, other = server.guest(), server.guest()  # Both now: tries are earned back with time.
    tries = (guest.open(f"code/{n}")["refusal"] for n in range(2 * limits.WRONG_CODES_A_MINUTE))
    assert any("Too many" in refusal for refusal in tries)
    assert "Too many" in other.open(f"code/{teacher.last['code']}")["refusal"]
    assert guest.open(address)["page"]["kind"] == "Nickname"
