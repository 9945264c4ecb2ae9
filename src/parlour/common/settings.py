"""Remembered choices, in a TOML file that the player may edit."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

from parlour.common.errors import ParlourError
from parlour.common.files import read_file, write_file
from parlour.common.folders import config_folder, make_folder
from parlour.common.notices import PROCESS, Notices

VERSION = 1
Value = TypeVar("Value", bool, int, float, str)


class Settings:
    """Values by section and name: `get("gomoku", "level", 3)`, `update("gomoku", level=4)`.

    No method raises for a fault of the disk or the file. The player gets one notice, a damaged or
    newer file is never written to, and choices are remembered for the life of this object.
    """

    def __init__(self, path: Path | None = None, notices: Notices = PROCESS) -> None:
        self._notices = notices
        self.path = path or config_folder() / "settings.toml"
        self._chosen: dict[tuple[str, str], object] = {}
        self._saved: dict[str, Any] | None = None
        self._complained = False

    def get(self, section: str, name: str, default: Value) -> Value:
        """A remembered value of the default's type, or the default. The caller checks its range."""
        if self._saved is None:
            try:
                self._saved = tomllib.loads(self._text())
            except ParlourError as error:
                self._saved = {}
                self._complain(error)
        table = self._saved.get(section)
        saved = table.get(name, default) if isinstance(table, dict) else default
        value: Any = self._chosen.get((section, name), saved)
        if type(value) is type(default) or (type(value), type(default)) == (int, float):
            return type(default)(value)
        self._notices.add(
            f"{self.path}: {section}.{name} is the wrong kind of value; using {_toml(default)}"
        )
        return default

    def update(self, section: str, **values: bool | int | float | str) -> None:
        """Remember values. The rest of the file stays as it is, comments and all."""
        self._chosen.update({(section, name): value for name, value in values.items()})
        try:
            old = new = self._text()  # Read again, for another game may have written since.
            for name, value in values.items():
                new = self._with_value(new, section, name, value)
            if new != old:
                make_folder(self.path.parent)
                write_file(self.path, new.encode())
        except ParlourError as error:
            self._complain(error)

    def _text(self) -> str:
        """The file's text, known to be TOML of our version."""
        data = read_file(self.path, limit_mib=1) if os.path.exists(self.path) else b""
        try:
            text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
            text = re.sub(r"\r\n?", "\n", text)
            version = tomllib.loads(text).get("version", VERSION)
        except (ValueError, RecursionError) as error:
            place = re.search(r"at line (\d+)", str(error))
            line = int(place[1]) if place else None
            raise ParlourError("not TOML (mend or delete it)", file=self.path, line=line) from None
        if str(version) != str(VERSION):
            cause = "written by a newer Parlour, so left alone until you upgrade"
            raise ParlourError(cause, file=self.path)
        return text if text.strip() else f"version = {VERSION}\n"

    def _with_value(self, text: str, section: str, name: str, value: object) -> str:
        """Edit one line, and make sure by parsing that nothing else changed."""
        wanted = tomllib.loads(text)
        if isinstance(wanted.setdefault(section, {}), dict):
            wanted[section][name] = value
            for edited in _edits(text.rstrip("\n").split("\n"), section, name, _toml(value)):
                try:
                    if tomllib.loads(edited) == wanted:
                        return edited
                except ValueError:
                    continue
        cause = f"cannot set {name} (give [{section}] a heading of its own)"
        raise ParlourError(cause, file=self.path)

    def _complain(self, error: ParlourError) -> None:
        if not self._complained:
            self._complained = True
            error.remedy = "choices are not being remembered"
            self._notices.add(error)


def _edits(lines: list[str], section: str, name: str, value: str) -> list[str]:
    """Each way to set a value: on a line with its name, under its heading, or under a new one."""
    setting = re.compile(rf"""(\s*(?:\w+\.)?{name}\s*=\s*)(?:"(?:\\.|[^"\\])*"|'[^']*'|[^\s#]+)""")
    edits = []
    for number, line in enumerate(lines):
        if old := setting.match(line):
            edits.append(
                [*lines[:number], old[1] + value + line[old.end() :], *lines[number + 1 :]]
            )
        elif re.match(rf"\s*\[\s*{section}\s*\]", line):
            edits.append([*lines[: number + 1], f"{name} = {value}", *lines[number + 1 :]])
    edits.append([*lines, "", f"[{section}]", f"{name} = {value}"])
    return ["\n".join(edit) + "\n" for edit in edits]


def _toml(value: object) -> str:
    # For these types JSON is TOML, but for one control character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
