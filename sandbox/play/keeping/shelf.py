"""Every scene that the player has: shipped, built or opened, and as the last run left them."""

import os
import re
import uuid
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from platformdirs import user_data_path

from sandbox.files import stamp_of
from sandbox.play.keeping.documents import Document, unaimed
from sandbox.play.keeping.state_file import State, StateFile
from sandbox.play.physics_settings import check_in_range
from sandbox.play.session.challenge_run import MOST_STARS
from sandbox.scenes.keys import LONGEST_TITLE, Table
from sandbox.scenes.reading import scene_from
from sandbox.scenes.reference import REFERENCE
from sandbox.scenes.scene import Scene
from sandbox.world.loading import load_scene, shipped_scenes

UI_SCALES = (0.75, 3.0)
CHAPTERS = ("Lines that lie", "Trick shots", "Real engines")

_CHAPTER_LENGTH = 5
_FILE = "file:"
_COPY, _COPY_NOTE = re.compile(r"@\w+$"), " (other window)"  # As `StateFile` names them.


def data_folder() -> Path:
    chosen = os.environ.get("PROJECTILE_SANDBOX_DATA")
    return Path(chosen).absolute() if chosen else user_data_path("projectile-sandbox", False)


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder, self.state_file = folder, StateFile(folder)
        self.shipped = list(map(_shipped, shipped_scenes()))
        shot = {name: getattr(REFERENCE, name) for name in ("title", "speed", "angle")}
        shot["physics"] = replace(REFERENCE.physics, contacts="exact")  # To land as it is timed.
        self.reference = _shipped(replace(self.shipped[0].scene, **shot))
        self.own: list[Document] = []
        self.current, self.ui_scale = self.shipped[0], 1.0
        self._stored = self.state_file.read() or State()
        self.is_first_run = not self._stored.current
        self.is_muted = self._stored.is_muted
        self._restore()

    @property
    def documents(self) -> list[Document]:
        return [*self.shipped, self.reference, *self.own]

    @property
    def chapters(self) -> dict[str, list[Document]]:
        starts = range(1, len(self.shipped), _CHAPTER_LENGTH)
        return {
            title: self.shipped[start : start + _CHAPTER_LENGTH]
            for title, start in zip(CHAPTERS, starts, strict=True)
        }

    @property
    def stars(self) -> tuple[int, int]:
        """Won in the shipped challenges, and to be had."""
        challenges = self.shipped[1:]
        return sum(one.stars for one in challenges), MOST_STARS * len(challenges)

    def find(self, key: str) -> Document | None:
        return next((document for document in self.documents if document.key == key), None)

    def add(self, scene: Scene, note: str = "", key: str = "") -> Document:
        """A scene that is in no file. `note` goes after its title."""
        title = scene.title[: LONGEST_TITLE - len(note)] + note
        self.own.append(Document(key or f"new:{uuid.uuid4().hex[:8]}", replace(scene, title=title)))
        return self.own[-1]

    def open_file(self, path: Path) -> Document:
        path = path.resolve()
        if not (document := self.find(key_of(path))):
            stamp = stamp_of(path)
            document = Document(key_of(path), load_for_window(path), path)
            document.stamp, document.stars = stamp, self._stored.stars.get(document.key, 0)
            with suppress(ValueError, TypeError):
                document.restore_view(self._stored.views.get(document.key, {}))
            self.own.append(document)
        return document

    def remove(self, document: Document) -> None:
        self.own.remove(document)
        self._stored.views.pop(document.key, None)

    def other_files(self) -> list[Path]:
        """Scene files in the data folder or opened before, that are not open now."""
        before = (Path(key.removeprefix(_FILE)) for key in self._stored.views if _is_file(key))
        paths = {path.resolve() for path in (*before, *(self.folder / "scenes").glob("*.toml"))}
        return sorted(path for path in paths if stamp_of(path) and not self.find(key_of(path)))

    def state(self) -> State:
        documents = self.documents
        return State(
            self.current.key,
            self.ui_scale,
            self.is_muted,
            self._stored.stars | {one.key: one.stars for one in documents if one.stars},
            {one.key: unaimed(one.scene) for one in self.unsaved()},
            self._stored.views | {one.key: one.view() for one in documents},
        )

    def unsaved(self) -> list[Document]:
        return [one for one in self.documents if one.is_edited or not (one.is_shipped or one.stamp)]

    def _restore(self) -> None:
        """Takes all that is sound. If anything is not, the file is set aside as it was."""
        stored, is_damaged = self._stored, False
        for key, tables in stored.scenes.items():
            try:
                self._restore_scene(key, tables)
            except (ValueError, TypeError, AttributeError):
                is_damaged = True
        for document in self.documents:
            document.stars = stored.stars.get(document.key, 0)
            try:
                document.restore_view(stored.views.get(document.key, {}))
            except (ValueError, TypeError):
                is_damaged = True
        if _is_file(stored.current):
            with suppress(ValueError):  # It has been moved or spoilt since.
                self.open_file(Path(stored.current.removeprefix(_FILE)))
        self.current = self.find(stored.current) or self.current
        self.ui_scale = min(UI_SCALES[1], max(UI_SCALES[0], stored.ui_scale))
        if is_damaged:
            with suppress(OSError):
                self.state_file.set_aside("is partly damaged")

    def _restore_scene(self, key: str, tables: Table) -> None:
        scene = scene_from(tables)
        check_in_range(scene.physics, scene.units)
        if document := self.find(key):
            document.scene = scene
        elif not _is_file(key):
            is_copy = bool(_COPY.search(key)) and not scene.title.endswith(_COPY_NOTE)
            self.add(scene, _COPY_NOTE * is_copy, key)
        else:
            path = Path(key.removeprefix(_FILE))
            document = Document(key, scene, path)
            with suppress(ValueError):  # A file that does not load has no stamp, so is unsaved.
                document.original = load_for_window(path)
                document.stamp = str(self._stored.views.get(key, {}).get("stamp", ""))
            self.own.append(document)


def key_of(path: Path) -> str:
    return f"{_FILE}{path}"


def load_for_window(path: Path) -> Scene:
    scene = load_scene(path)
    shots = {f"pin[{place}].": pin.physics for place, pin in enumerate(scene.pins, 1)}
    for label, physics in ({"": scene.physics} | shots).items():
        try:
            check_in_range(physics, scene.units)
        except ValueError as error:
            raise ValueError(f"{path}: {label}physics.{error}") from None
    return scene


def _shipped(scene: Scene) -> Document:
    return Document(f"shipped:{scene.title}", scene, is_shipped=True)


def _is_file(key: str) -> bool:
    return key.startswith(_FILE) and not _COPY.search(key)
