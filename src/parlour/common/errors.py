"""The one family of errors that a user can cause."""

import os


class ParlourError(Exception):
    """Bad input or a bad file. Reads as `file:line: cause; remedy`."""

    exit_status = 1

    def __init__(
        self,
        cause: str,
        remedy: str | None = None,
        *,
        file: str | os.PathLike[str] | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.remedy = remedy
        self.file = None if file is None else os.fspath(file)
        self.line = line

    def __str__(self) -> str:
        if self.file is None:
            place = "" if self.line is None else f"line {self.line}: "
        else:
            place = f"{self.file}: " if self.line is None else f"{self.file}:{self.line}: "
        return place + self.cause + (f"; {self.remedy}" if self.remedy else "")


class UsageError(ParlourError):
    """Options that make no sense."""

    exit_status = 2


def cannot_write(
    file: str | os.PathLike[str], error: OSError, remedy: str = "choose another place"
) -> ParlourError:
    return ParlourError(f"cannot write: {reason(error)}", remedy, file=file)


def reason(error: OSError) -> str:
    """The system's words for a failure, fit for the middle of a sentence."""
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]
