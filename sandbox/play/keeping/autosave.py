"""Keeps the state file up to date, on a thread, so that no frame waits for the disk."""

import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from sandbox.play.keeping.shelf import Shelf
from sandbox.play.keeping.state_file import State

_EVERY = 1.0  # Seconds.


class Autosave:
    def __init__(self, shelf: Shelf) -> None:
        self.failure = ""  # Why nothing is being kept, for as long as that lasts.
        self._shelf, self._thread = shelf, ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._written: State | None = None
        self._wait = _EVERY

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._wait > 0 or (self._writing and not self._writing.done()):
            return
        self._wait = _EVERY
        if (state := self._shelf.state()) != self._written:
            self._writing = self._thread.submit(self._write, state)

    def close(self) -> str:
        """Writes once more. If that fails, rescues the unsaved scenes and says where to."""
        self._thread.shutdown()
        self._write(self._shelf.state())
        if not (self.failure and (unsaved := self._shelf.unsaved())):
            return self.failure
        folder = Path(tempfile.mkdtemp(prefix="projectile-sandbox-"))
        for document in unsaved:
            document.write_copy(folder)
        return f"{self.failure}. Your unsaved scenes are in {folder}"

    def _write(self, state: State) -> None:
        try:
            self._shelf.state_file.write(state)
            self._written, self.failure = state, ""
        except ValueError as error:
            self.failure = str(error)
