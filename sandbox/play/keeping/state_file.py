"""state.json, which several windows may share. docs/window.md describes it.

Each window writes only what it has changed itself, into what is on the disk at that moment.
"""

import json
import uuid
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from sandbox.files import shown, unused, write_whole
from sandbox.play.session.challenge_run import MOST_STARS
from sandbox.scenes.keys import Table

VERSION = 1

_LOCK_SECONDS = 5


@dataclass
class State:
    """Scenes are known by their documents' keys."""

    current: str = ""
    ui_scale: float = 1.0
    is_muted: bool = False
    stars: dict[str, int] = field(default_factory=dict)
    scenes: dict[str, Table] = field(default_factory=dict)  # Those that are in no file as they are.
    views: dict[str, Table] = field(default_factory=dict)  # The aim, and what is shown.
    writers: dict[str, str] = field(default_factory=dict)  # The window that last wrote each scene.


class StateFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "state.json"
        self.warning = ""  # For the player, who clears it.
        self._writer = uuid.uuid4().hex[:8]
        self._seen = State()  # This window's own state, when it last read or wrote.

    def read(self) -> State | None:
        try:
            state = self._on_disk()
        except OSError as error:
            self.warning = f"Could not read {shown(self.path)}: {error.strerror}"
            return None
        self._seen = deepcopy(state) or State()
        return state

    def write(self, ours: State) -> None:
        """Raises ValueError if it cannot, and the next call then tries all of it again."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), _LOCK_SECONDS):
                theirs = self._on_disk()
                merged = self._merged(ours, theirs) if theirs else ours
                writers = {key: merged.writers.get(key, self._writer) for key in merged.scenes}
                text = json.dumps({"version": VERSION, **vars(merged), "writers": writers})
                write_whole(self.path, text.encode())
        except OSError as error:
            cause = error.strerror or "another window holds it"
            raise ValueError(f"Could not write {shown(self.path)}: {cause}") from None
        self._seen = ours

    def set_aside(self, cause: str) -> None:
        aside = unused(self.path.with_name("state-set-aside.json"))
        self.warning = f"Your saved state {cause}, and is left as it is"
        self.path.rename(aside)
        self.warning = f"Your saved state {cause}. It is kept as {shown(aside)}"

    def _on_disk(self) -> State | None:
        try:
            fields = json.loads(self.path.read_bytes())
            version = fields.pop("version")
            if version > VERSION:
                self.set_aside("is from a newer version")
                return None
            state = State(**fields)
            blank = vars(State())
            if all(type(value) is type(blank[name]) for name, value in vars(state).items()) and all(
                type(count) is int and 0 <= count <= MOST_STARS for count in state.stars.values()
            ):
                return state
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            pass
        self.set_aside("is damaged")
        return None

    def _merged(self, ours: State, disk: State) -> State:
        seen = self._seen
        for key in ours.scenes.keys() | seen.scenes.keys():
            mine, before, theirs = (state.scenes.get(key) for state in (ours, seen, disk))
            if mine == before:
                continue
            if theirs not in (None, before, mine):  # Both changed it, so theirs becomes a copy.
                copy = f"{key}@{disk.writers.get(key)}"
                disk.scenes[copy], disk.views[copy] = theirs, disk.views.get(key, {})
            disk.scenes.pop(key, None)
            disk.scenes.pop(f"{key}@{self._writer}", None)
            if mine is not None:
                disk.scenes[key], disk.writers[key] = mine, self._writer
        for key in seen.views.keys() - ours.views.keys():
            disk.views.pop(key, None)
        disk.views |= {key: view for key, view in ours.views.items() if view != seen.views.get(key)}
        disk.stars |= {key: max(count, disk.stars.get(key, 0)) for key, count in ours.stars.items()}
        disk.current, disk.ui_scale, disk.is_muted = ours.current, ours.ui_scale, ours.is_muted
        return disk
