"""Print each requirement of pyproject.toml, pinned to the lowest version that it allows."""

import re
import sys
import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).resolve().parents[1] / "pyproject.toml").read_text("utf-8"))


def lowest(requirements: list[str]) -> str:
    pins = []
    for requirement in requirements:
        if not (found := re.fullmatch(r"([\w.\[\]-]+)[>~=]=([\w.]+)[^;]*(;.*)?", requirement)):
            sys.exit(f"pyproject.toml: {requirement} needs a lower bound, before any other")
        pins.append(f"{found[1]}=={found[2]}{found[3] or ''}\n")
    return "".join(pins)


if __name__ == "__main__":
    print(lowest(PROJECT["project"]["dependencies"]), end="")
