"""A real `dask scheduler` and `dask worker` processes on loopback."""

import json
import os
import subprocess
import sys
from pathlib import Path

from support.mocks import eventually

_CHECKOUT = Path(__file__).resolve().parents[2]  # For `training`, which is not installed.


class LoopbackCluster:
    def __init__(self, folder, *options):
        self._folder = folder
        self._processes = []
        (file := folder / "scheduler.json").unlink(missing_ok=True)
        self.scheduler = self._dask(
            *("scheduler", "--port", "0", "--no-dashboard", "--scheduler-file", file),
            *("--dashboard-address", "127.0.0.1:0", *options),
        )
        eventually(lambda: file.exists() and file.read_text("utf-8").rstrip().endswith("}"))
        self.address = json.loads(file.read_text("utf-8"))["address"]

    def add_workers(self, *names, options=(), **environment):
        """Workers of one thread each, once the scheduler knows them."""
        workers = [
            self._dask(
                *("worker", self.address, "--name", name, "--nthreads", "1", "--no-nanny"),
                *("--no-dashboard", "--dashboard-address", "127.0.0.1:0", *options),
                log=name,
                **environment,
            )
            for name in names
        ]
        for name in names:
            log = self._folder / f"{name}.log"
            eventually(lambda log=log: b"Registered to" in log.read_bytes())
        return workers

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()

    def _dask(self, *arguments, log="scheduler", **environment):
        command = [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1"]
        paths = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(_CHECKOUT)]))
        usual = {"DASK_TEMPORARY_DIRECTORY": str(self._folder), "PYTHONPATH": paths}
        environment = {**os.environ, **usual, **environment}
        with open(self._folder / f"{log}.log", "wb") as file:
            process = subprocess.Popen(
                command, stdout=file, stderr=file, cwd=self._folder, env=environment
            )
        self._processes.append(process)
        return process
