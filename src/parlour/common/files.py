"""Reading users' files within a limit, and writing them so that a crash loses nothing."""

import contextlib
import os
import stat

from parlour.common.errors import ParlourError, cannot_write, reason


def read_file(path: str | os.PathLike[str], limit_mib: int) -> bytes:
    """The bytes of a file, or a ParlourError that says why not."""
    limit = limit_mib << 20
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise ParlourError(reason(error), "check the file's name and rights", file=path) from None
    if len(data) > limit:
        raise ParlourError(f"larger than the limit of {limit_mib} MiB", "split it", file=path)
    return data


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace a file's content in one step: it holds the old bytes or the new, never a mix."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:
                device.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except OSError as error:
        raise cannot_write(path, error) from None


def _replace(target: str, data: bytes) -> None:
    draft = os.path.join(os.path.dirname(target), f".parlour-{os.urandom(6).hex()}.tmp")
    mode = None
    with contextlib.suppress(FileNotFoundError), open(target, "r+b") as old:  # Honours read-only.
        mode = stat.S_IMODE(os.fstat(old.fileno()).st_mode)
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            os.chmod(draft, mode)
        os.replace(draft, target)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)
