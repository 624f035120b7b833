"""A second process that works out `readouts`, so that no frame waits for it.

A thread would not do: every pymunk call gives up the interpreter lock, and would queue to get it
back.
"""

import math
import multiprocessing
import signal
import time
from contextlib import suppress
from multiprocessing.connection import Connection

from sandbox.play.readouts import Question, Readouts, work_out

_READOUT_SECONDS = 0.06  # Figures that change more often than this cannot be read.
_RESTART_SECONDS = 2.0  # One that dies as it starts is not started in every frame.


class ReadoutProcess:
    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()
        self._asked: Question | None = None
        self._asked_at, self._is_busy = -math.inf, False
        self._started_at = time.monotonic()

    def __call__(self, question: Question) -> Readouts | None:
        readouts, is_only_figures = None, not (question.target or question.wants_edge)
        if is_only_figures and time.monotonic() < self._asked_at + _READOUT_SECONDS:
            return None
        try:
            if self._is_busy and self._pipe.poll():
                readouts, self._is_busy = self._pipe.recv(), False
            if not self._is_busy and question != self._asked:
                self._pipe.send(question)
                self._asked, self._asked_at, self._is_busy = question, time.monotonic(), True
        except (EOFError, OSError):  # The process has been killed.
            self._is_busy, self._asked = False, None
            if time.monotonic() > self._started_at + _RESTART_SECONDS:
                self.close()
                self._start()
        return readouts

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window.
    with suppress(EOFError, OSError):
        while True:
            pipe.send(work_out(pipe.recv()))
