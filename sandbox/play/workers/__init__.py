"""Other processes that work out readouts, bank shots and logs, so that no frame waits for them.

Threads would not do: they would share the interpreter lock with the frame.
"""

import math
import multiprocessing
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from sandbox.diagnosis.diagnose import diagnose
from sandbox.diagnosis.result import Diagnosis
from sandbox.engines.physics import Physics
from sandbox.play.workers.arcs import FindBanks, find_banks
from sandbox.play.workers.readouts import Question, Readouts, work_out

_READOUT_SECONDS = 0.06  # Figures that change more often than this cannot be read.
_RESTART_SECONDS = 2.0  # One that dies as it starts is not started in every frame.

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")


class DroppedLog(NamedTuple):
    path: Path
    number: int  # The same file may be dropped again, with other contents.
    believed: Physics


def read_log(log: DroppedLog) -> Diagnosis | str:
    """Or why the file was refused."""
    try:
        return diagnose(log.path, log.believed.sized(2))
    except ValueError as refusal:
        return str(refusal)


class Workers(NamedTuple):
    """Each is asked in every frame, and gives None until it has the answer."""

    readouts: Callable[[Question], Readouts | None]  # Meanwhile, the answer to an earlier one.
    banks: FindBanks
    logs: Callable[[DroppedLog], Diagnosis | str | None]


@contextmanager
def in_other_processes() -> Iterator[Workers]:
    """One each, so that a long search never holds the readouts up."""
    with ExitStack() as stack:
        readouts = stack.enter_context(closing(Worker(work_out)))
        banks = stack.enter_context(closing(Worker(find_banks)))

        @cache  # It lives for one log, since most players never drop any.
        def logs() -> Worker[DroppedLog, Diagnosis | str]:
            return stack.enter_context(closing(Worker(read_log)))

        def ask(question: Question) -> Readouts | None:
            is_only_figures = not (question.target or question.wants_edge)
            readouts(question, _READOUT_SECONDS * is_only_figures)
            return readouts.latest

        def read(log: DroppedLog) -> Diagnosis | str | None:
            if found := logs()(log):
                logs().close()
                logs.cache_clear()
            return found

        yield Workers(ask, banks, read)


class Worker(Generic[Asked, Answer]):
    def __init__(self, work: Callable[[Asked], Answer]) -> None:
        self._work = work
        self.latest: Answer | None = None
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, self._work), daemon=True)
        self._process.start()
        far_end.close()
        self._asked: Asked | None = None
        self._asked_at, self._started_at, self._is_busy = -math.inf, time.monotonic(), False

    def __call__(self, question: Asked, least_seconds: float = 0.0) -> Answer | None:
        if time.monotonic() < self._asked_at + least_seconds:
            return None
        try:
            if self._is_busy and self._pipe.poll():
                self.latest, self._is_busy = self._pipe.recv(), False
            if not self._is_busy and question != self._asked:
                self._pipe.send(question)
                self._asked, self._asked_at, self._is_busy = question, time.monotonic(), True
        except (EOFError, OSError):  # The process has been killed.
            self._is_busy, self._asked = False, None
            if time.monotonic() > self._started_at + _RESTART_SECONDS:
                self.close()
                self._start()
        return self.latest if not self._is_busy and question == self._asked else None

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Connection, work: Callable[[Asked], Answer]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window.
    with suppress(EOFError, OSError):
        while True:
            pipe.send(work(pipe.recv()))
