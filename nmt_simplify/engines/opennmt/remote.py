"""Objects that live in the OpenNMT-py environment, reached by lines of JSON. One worker serves them all."""

import atexit
import json
import os
import signal
import subprocess
import weakref
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from data_prep.io.errors import UserError
from nmt_simplify.engines.settings import EngineSettings

_DEFAULT_ENVIRONMENT = Path(__file__).parents[3] / ".venv-opennmt"
_REBUILD = "Run `make opennmt` in the nmt-simplify checkout, or set NMT_SIMPLIFY_OPENNMT to the folder that it built."


class WorkerError(RuntimeError):
    """A call to the OpenNMT-py worker has failed."""


def opennmt_python() -> Path:
    # No setting: a run's folder must never name a program to start.
    environment = Path(os.environ.get("NMT_SIMPLIFY_OPENNMT") or _DEFAULT_ENVIRONMENT).expanduser().absolute()
    if not (python := environment / "bin" / "python").is_file():
        raise UserError(f"OpenNMT-py needs an environment of its own, and {environment} is none. {_REBUILD}")
    return python


class _Worker:
    def __init__(self, python: Path) -> None:
        self.released: list[int] = []
        self._errors = TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115
        launch = "import sys; sys.path.append(sys.argv[1]); from worker.server import serve; serve()"
        # -I keeps the working folder off the path. A session of its own leaves Ctrl-C to this process.
        self._process = subprocess.Popen(
            [python, "-I", "-c", launch, Path(__file__).parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            start_new_session=True,
        )
        atexit.register(self._stop)
        try:
            self.has_gpu: bool = self._reply()
        except WorkerError as error:
            raise UserError(f"OpenNMT-py does not start ({error}). {_REBUILD}") from error

    def ask(self, request: dict[str, Any]) -> Any:
        released, self.released[:] = self.released[:], []
        with suppress(BrokenPipeError):  # the missing reply says why it ended
            print(json.dumps(request | {"released": released}, default=str), file=self._process.stdin, flush=True)
        return self._reply()

    def _reply(self) -> Any:
        assert self._process.stdout
        try:
            if not (line := self._process.stdout.readline()):
                self._errors.seek(0)
                last_words = self._errors.read().strip().rpartition("\n")[2]
                raise WorkerError(f"its process ended with status {self._process.wait()}: {last_words}")
        except BaseException:
            self._stop()  # a late answer would be taken for the next request's
            raise
        reply = json.loads(line)
        if "error" in reply:
            raise WorkerError(reply["error"])
        return reply["result"]

    def _stop(self) -> None:
        if self._process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)  # with the processes that load its data
        self._process.wait()
        _worker.cache_clear()


@cache
def _worker(python: Path) -> _Worker:
    return _Worker(python)


def opennmt_has_gpu() -> bool:
    """Return whether OpenNMT-py's torch has a GPU.

    This starts the worker, and so shows whether the environment works.
    """
    return _worker(opennmt_python()).has_gpu


class Remote:
    """An instance of one of the worker's classes."""

    def __init__(self, kind: str, *arguments: Any) -> None:
        self._worker = _worker(opennmt_python())
        self._handle: int = self._worker.ask({"new": kind, "arguments": arguments})
        weakref.finalize(self, self._worker.released.append, self._handle)

    def __call__(self, method: str, *arguments: Any) -> Any:
        return self._worker.ask({"handle": self._handle, "method": method, "arguments": arguments})


def trains_on_gpu(engine: EngineSettings) -> bool:
    """Return whether OpenNMT-py will train on a GPU, and refuse one that was asked for and is not there."""
    if not opennmt_has_gpu() and engine.device == "cuda":
        raise UserError("engine.device is cuda, but OpenNMT-py finds no GPU. Check the driver, or set it to cpu.")
    return opennmt_has_gpu() and engine.device != "cpu"
