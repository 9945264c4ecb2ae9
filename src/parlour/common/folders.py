"""Where the player's own files live."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

from parlour.common.errors import ParlourError, reason

_NOWHERE = Path(os.devnull, "no home")


def data_folder(*parts: str) -> Path:
    """The folder for results and unfinished games, or one inside it. It may not exist yet."""
    return _folder("XDG_DATA_HOME", platformdirs.user_data_path).joinpath(*parts)


def config_folder() -> Path:
    """The folder for settings. It may not exist yet."""
    return _folder("XDG_CONFIG_HOME", platformdirs.user_config_path)


def make_folder(folder: Path) -> Path:
    """Create a folder if need be, or raise a ParlourError that says why not."""
    if folder.is_relative_to(_NOWHERE):
        raise ParlourError("there is no home folder (set HOME)", file="~")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ParlourError(f"cannot make this folder: {reason(error)}", file=folder) from None
    return folder


def _folder(variable: str, usual: Callable[..., Path]) -> Path:
    chosen = os.environ.get(variable, "")
    if os.path.isabs(chosen):
        return Path(chosen, "parlour")
    try:
        folder = usual("parlour", appauthor=False)
    except RuntimeError:
        folder = Path()
    # Without a home the usual place is a relative path, which would litter the current folder.
    return folder if folder.is_absolute() else _NOWHERE
