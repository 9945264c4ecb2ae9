"""Running a command on pipes."""

import os
import subprocess
import sysconfig
from pathlib import Path

# Seconds. Only a failing test waits this long, however loaded the machine.
PATIENCE = float(os.environ.get("TEST_PATIENCE", 60))


def command_line(command, *arguments):
    """The argv of a command installed beside this Python, such as `gomoku` or `python`."""
    program = Path(sysconfig.get_path("scripts"), command + sysconfig.get_config_var("EXE"))
    return [str(program), *map(str, arguments)]


def environment(changes):
    """This process's environment with changes. None removes a variable."""
    merged = {**os.environ, **(changes or {})}
    return {name: str(value) for name, value in merged.items() if value is not None}


def run(command, *arguments, input="", env=None, timeout=PATIENCE, **options):
    """Run a command to its end: `run("uhm", "-w", "cat", input="c\\na\\nt\\n").stdout`.

    Input is text or bytes; stdout and stderr come back as text. A traceback fails the test.
    """
    done = subprocess.run(
        command_line(command, *arguments),
        input=input.encode() if isinstance(input, str) else input,
        capture_output=True,
        env=environment(env),
        timeout=timeout,
        **options,
    )
    done.stdout = done.stdout.decode(errors="replace").replace(os.linesep, "\n")
    done.stderr = done.stderr.decode(errors="replace").replace(os.linesep, "\n")
    assert "Traceback" not in done.stderr, done.stderr
    return done
