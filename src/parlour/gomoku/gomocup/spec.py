"""How a program is run, as a command line or the settings describe it."""

import argparse
import os
import re
import shutil
import sysconfig
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from parlour.common.command import seconds, whole_number
from parlour.common.errors import ParlourError, UsageError
from parlour.common.system import split_command
from parlour.common.terminal import harmless

DEFAULT_TIME = 1.0
PATIENCE = 60.0
"""Seconds for a move that is limited by nodes or depth alone: more is a hang."""

LIMITS: dict[str, Callable[[str], float]] = {
    "time": seconds,
    "clock": seconds,
    "increment": seconds,
    "nodes": whole_number(1, 10**15),
    "depth": whole_number(1, 1000),
    "threads": whole_number(1, 1024),
    "memory": whole_number(1, 1 << 20),
}
_INFO_ONLY = ("nodes", "depth", "threads", "memory")
_OPTION = re.compile(r"([A-Za-z_][\w.]*)=(.*)")


class EngineSpec(NamedTuple):
    name: str
    command: tuple[str, ...]
    background: bool = False
    """It speaks the protocol of `gomoku -b`, not Gomocup's."""
    time: float = DEFAULT_TIME
    clock: float | None = None
    increment: float = 0.0
    nodes: int | None = None
    depth: int | None = None
    threads: int | None = None
    memory: int | None = None
    """In MiB."""
    info: tuple[tuple[str, str], ...] = ()


def parse_specs(descriptions: Sequence[str], shared: Mapping[str, float]) -> list[EngineSpec]:
    """The engines of a match, each with a name of its own."""
    engines = [parse_spec(text, shared) for text in descriptions]
    uses = Counter(engine.name for engine in engines)
    engines = [
        engine._replace(name=f"{engine.name}#{number}") if uses[engine.name] > 1 else engine
        for number, engine in enumerate(engines, 1)
    ]
    if len({engine.name for engine in engines}) < len(engines):
        raise UsageError("two engines have one name", "give each its own name=")
    return engines


def parse_spec(text: str, shared: Mapping[str, float]) -> EngineSpec:
    """Read `COMMAND KEY=VALUE...`. Its own options outrank the shared limits."""
    command = _split(text)
    options: dict[str, str] = {}
    while len(command) > 1 and (option := _OPTION.fullmatch(command[-1])):
        options = {option[1]: option[2], **options}
        command.pop()
    if not command:
        raise UsageError("an engine has no command")
    files = [word for word in command if os.path.isfile(word)]
    name = options.pop("name", "") or os.path.basename(files[0] if files else command[0])
    if re.fullmatch(r"python[\d.]*", name) and len(files) > 1:
        name = os.path.basename(files[1])
    protocol = options.pop("protocol", "b" if "-b" in command else "gomocup")
    if protocol not in ("b", "gomocup"):
        raise UsageError(f"{name}: no protocol {protocol!r}", "give b or gomocup")

    limits: dict[str, Any] = dict(shared)
    info = []
    for key, value in options.items():
        if protocol == "b" and (key in _INFO_ONLY or key.startswith("info.")):
            raise UsageError(f"{name}: a -b program cannot be told {key}", "use its own options")
        if key.startswith("info."):
            info.append((key.removeprefix("info."), value))
        elif key not in LIMITS:
            keys = ", ".join(["name", "protocol", *LIMITS])
            raise UsageError(f"{name}: no option {key}", f"there are {keys} and info.KEY")
        else:
            try:
                limits[key] = LIMITS[key](value)
            except argparse.ArgumentTypeError as error:
                raise UsageError(f"{name}: {key}: {error}") from None
    if "increment" in limits and "clock" not in limits:
        raise UsageError(f"{name}: an increment needs a clock")
    untimed = "nodes" in limits or "depth" in limits
    limits.setdefault("time", limits.get("clock", PATIENCE if untimed else DEFAULT_TIME))
    program = (_locate(command[0]), *command[1:])
    return EngineSpec(harmless(name), program, protocol == "b", info=tuple(info), **limits)


def _split(text: str) -> list[str]:
    """Words as a shell reads them, except that a file's path at the start needs no quotes."""
    if os.path.isfile(text):
        return [text]
    starts = (text[: space.start()] for space in reversed(list(re.finditer(" ", text))))
    path = next((it for it in starts if os.path.dirname(it) and os.path.isfile(it)), "")
    try:
        return [path] * bool(path) + split_command(text[len(path) :])
    except ValueError as error:
        raise UsageError(f"cannot read the engine {text!r}: {str(error).lower()}") from None


def _locate(program: str) -> str:
    program = os.path.expanduser(program)
    # Parlour's own commands are found even where its environment is not on PATH.
    places = [*os.get_exec_path(), sysconfig.get_path("scripts"), os.curdir]
    if found := shutil.which(program, path=os.pathsep.join(places)):
        return os.path.abspath(found)
    if os.path.isfile(program):
        raise ParlourError("not executable", "chmod +x it, or name its interpreter", file=program)
    raise ParlourError("no such program", "check its name", file=program)
