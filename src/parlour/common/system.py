"""All that must differ between Windows and other systems.

Imports are inside the functions, since commands that must start quickly use only one or two.
"""

import contextlib
import errno
import os
import sys
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import Popen

    from psutil import Process


def split_command(text: str) -> list[str]:
    """A command's words, as a shell reads them.

    On Windows a backslash is part of a path, and so is the apostrophe of O'Brien.
    """
    import re
    import shlex

    if sys.platform != "win32":
        return shlex.split(text)
    words = shlex.shlex(re.sub(r"(?<=\w)'(?=\w)", "\0", text), posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    return [word.replace("\0", "'") for word in words]


def find_program(name: str, places: str) -> str | None:
    """`shutil.which`, which on Windows would pass any file, and add no .exe after a folder."""
    import shutil

    if sys.platform == "win32":
        endings = (".exe", ".com", ".bat", ".cmd")
        names = [name] if name.lower().endswith(endings) else [name + it for it in endings]
        return next(filter(None, (shutil.which(it, path=places) for it in names)), None)
    return shutil.which(name, path=places)


def prepare_streams() -> None:
    """On Windows, make pipes and files UTF-8, and have an old console obey escape sequences."""
    if sys.platform == "win32":
        import io
        import msvcrt

        for stream in (sys.stdin, sys.stdout, sys.stderr):
            chosen = stream.encoding == "utf-8" or os.environ.get("PYTHONIOENCODING")
            if isinstance(stream, io.TextIOWrapper) and not chosen:
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
        with contextlib.suppress(OSError):
            console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(1)), wintypes.DWORD()
            if _kernel.GetConsoleMode(console, ctypes.byref(mode)):
                _kernel.SetConsoleMode(console, mode.value | _OBEY_ESCAPES)


def is_broken_pipe(error: OSError) -> bool:
    """Whether the reader of our output has gone, which Windows calls an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return True
    return isinstance(error, BrokenPipeError)


def replace_file(source: str, target: str) -> None:
    """`os.replace`. Windows refuses while a reader or a virus scanner has either open, so wait."""
    if sys.platform == "win32":
        for pause in (0.01, 0.03, 0.1, 0.3, 0.6):
            with contextlib.suppress(PermissionError):
                return os.replace(source, target)
            time.sleep(pause)
    os.replace(source, target)


def display_language() -> str:
    """The user's locale, such as de_DE, on a system that keeps it outside the environment."""
    if sys.platform == "win32":
        import locale

        return locale.windows_locale.get(_kernel.GetUserDefaultUILanguage(), "")
    return ""


def allow_many_files(wanted: int) -> None:
    """Raise this process's limit on open files and sockets, as far as it may be raised."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def is_busy(process: "Process", threads: "list[Process]") -> bool | None:
    """Whether any thread of a process is running, or None where the system does not tell.

    `threads` starts empty, and saves listing them at each call.
    """
    if sys.platform == "linux":
        import psutil

        try:
            if process.num_threads() != len(threads):
                threads[:] = (psutil.Process(thread.id) for thread in process.threads())
            return any(thread.status() == psutil.STATUS_RUNNING for thread in threads)
        except (psutil.Error, OSError):
            threads.clear()
    return None


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE
    _EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE, _SUSPENDED, _QUOTA_AND_TERMINATE = 9, 0x2000, 4, 0x101
    _OBEY_ESCAPES = 4

    class _JobLimits(ctypes.Structure):
        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("others", ctypes.c_byte * (124 if sys.maxsize > 2**32 else 92)),
        )

    def parent_has_gone(parent: int) -> bool:
        import psutil

        return not psutil.pid_exists(parent)

    @contextlib.contextmanager
    def child_process(command: Sequence[str], folder: str | None) -> "Iterator[Popen[bytes]]":
        """Run a program in a job, which Windows ends when our handle to it closes."""
        from subprocess import CREATE_NEW_PROCESS_GROUP, PIPE, Popen

        import psutil

        with contextlib.ExitStack() as stack:
            job = wintypes.HANDLE(_succeeded(_kernel.CreateJobObjectW(None, None)))
            stack.callback(_kernel.CloseHandle, job)
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            where, size = ctypes.byref(limits), ctypes.sizeof(limits)
            _succeeded(_kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, where, size))
            # Its own group spares it Ctrl+C. Suspended, it has no child before it is in the job.
            flags = CREATE_NEW_PROCESS_GROUP | _SUSPENDED
            child = Popen(command, 0, None, PIPE, PIPE, PIPE, cwd=folder, creationflags=flags)
            stack.callback(child.wait)
            stack.callback(child.kill)
            handle = wintypes.HANDLE(_kernel.OpenProcess(_QUOTA_AND_TERMINATE, False, child.pid))
            stack.callback(_kernel.CloseHandle, handle)
            _succeeded(_kernel.AssignProcessToJobObject(job, handle))
            psutil.Process(child.pid).resume()
            yield child

    def _succeeded(result: int | None) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

else:
    _GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")

    def parent_has_gone(parent: int) -> bool:
        return os.getppid() != parent

    @contextlib.contextmanager
    def child_process(command: Sequence[str], folder: str | None) -> "Iterator[Popen[bytes]]":
        """Run a program in a process group, whose leader kills it if we die, however we die."""
        from signal import SIGKILL
        from subprocess import PIPE, Popen

        with Popen(_GUARD, stdin=PIPE, process_group=0) as guard:
            child = Popen(command, 0, None, PIPE, PIPE, PIPE, cwd=folder, process_group=guard.pid)
            try:
                yield child
            finally:
                with contextlib.suppress(OSError):  # macOS refuses a group that has all died.
                    os.killpg(guard.pid, SIGKILL)
                child.kill()
                child.wait()
