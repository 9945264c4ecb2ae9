import contextlib
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import run

from parlour.common.folders import data_folder
from parlour.common.store import VERSION, Store

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


def numbers(store):
    return [record.fields["n"] for record in store.records("game")]


def test_records_come_back_by_kind_and_in_order():
    for n in range(3):
        Store().add("game", {"n": n})
        Store().add("other", {"n": -n})
    assert numbers(Store()) == [0, 1, 2]


def test_withdrawing_twice_does_not_take_a_later_record():
    store = Store()
    first = store.add("game", {"n": 1})
    store.remove(first)
    store.add("game", {"n": 2})
    store.remove(first)
    assert numbers(store) == [2]


@given(JSON)
def test_any_json_value_comes_back(value):
    Store().add("game", {"n": value})
    assert numbers(Store())[-1] == value


def test_reading_creates_nothing(home):
    assert Store().records("game") == []
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database at all" * 50),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: sql(path, "DROP TABLE records"),
        lambda path: sql(path, "UPDATE records SET fields = '{oops'"),
        lambda path: sql(path, "UPDATE records SET fields = '[]'"),
        lambda path: sql(path, "UPDATE records SET fields = CAST(x'ff' AS TEXT)"),
    ],
    ids=["overwritten", "cut short", "table gone", "bad JSON", "not fields", "bad text"],
)
def test_a_damaged_store_is_set_aside_whole(damage, capsys):
    store = Store()
    store.add("game", {"n": 1})
    damage(store.path)
    damaged = store.path.read_bytes()
    assert numbers(store) == []
    store.add("game", {"n": 2})
    (aside,) = store.path.parent.glob("*.damaged-*")
    assert aside.read_bytes() == damaged
    assert numbers(Store()) == [2]
    (message,) = capsys.readouterr().err.splitlines()
    assert f"damaged; set aside as {aside.name}" in message


def test_a_newer_store_is_left_alone(capsys):
    store = Store()
    store.add("game", {"n": 1})
    sql(store.path, f"PRAGMA user_version = {VERSION + 1}")
    before = store.path.read_bytes()
    store.add("game", {"n": 2})
    assert numbers(store) == [2]
    assert [file.read_bytes() for file in store.path.parent.iterdir()] == [before]
    (message,) = capsys.readouterr().err.splitlines()
    assert "newer Parlour" in message


def test_with_nowhere_to_write_results_last_as_long_as_the_game(home, capsys):
    (home / "data").write_text("a file where a folder should be")
    store = Store()
    withdrawn = store.add("game", {"n": 1})
    store.add("game", {"n": 2})
    store.remove(withdrawn)
    assert numbers(store) == [2]
    (message,) = capsys.readouterr().err.splitlines()
    assert message.endswith("not a directory; results are not being kept")


def test_a_write_that_finds_no_room_harms_nothing():
    Store().add("game", {"n": 1})
    script = """
import resource
from parlour.common.store import Store
resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))
Store().add("game", {"n": "x" * 100_000})
"""
    done = run("python", "-c", script)
    assert done.returncode == 0
    assert done.stderr.endswith("results are not being kept\n")
    assert numbers(Store()) == [1]


def test_two_processes_lose_nothing():
    script = """
import sys
from parlour.common.store import Store
for n in range(int(sys.argv[1]), 40, 2):
    Store().add("game", {"n": n})
"""
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda first: run("python", "-c", script, first), (0, 1)))
    assert [done.stderr for done in runs] == ["", ""]
    assert sorted(numbers(Store())) == list(range(40))


@pytest.mark.parametrize("variable", ["", "relative/path"])
def test_an_unusable_xdg_variable_is_ignored(variable, home, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", variable)
    assert data_folder().is_relative_to(home)
