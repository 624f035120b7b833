"""A scene that the player has open, with its edits and the way back through them."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from sandbox.arguments import choice, number, vector, whole_number
from sandbox.ballistics.models import MODELS
from sandbox.files import file_stem, unused, write_whole
from sandbox.play.session import Session
from sandbox.play.session.cannon import Cannon
from sandbox.play.session.display import Display
from sandbox.scenes.keys import Table
from sandbox.scenes.scene import Scene
from sandbox.scenes.tables import tables_of
from sandbox.scenes.units import Dimension, tidy
from sandbox.scenes.writing import scene_text
from sandbox.world.loading import check_in_place

Edit = Callable[[Scene], Scene]

_UNDO_DEPTH = 200
_AIM: tuple[Dimension, ...] = ("speed", "angle", "spin")


class Document:
    def __init__(
        self, key: str, original: Scene, path: Path | None = None, is_shipped: bool = False
    ) -> None:
        self.key, self.path, self.is_shipped = key, path, is_shipped
        self.original = self.scene = original  # As shipped or last saved, and as it is now.
        self.stamp = ""  # Of the file, when it was last read or written.
        self.display = Display(original.challenge.models[0] if original.challenge else "discrete")
        self.stars = 0  # The best so far.
        self.earlier: deque[Scene] = deque(maxlen=_UNDO_DEPTH)
        self.later: list[Scene] = []
        self._gesture: object = None
        self._session: Session | None = None

    @property
    def session(self) -> Session:
        self._session = self._session or Session(self.scene, self.display)
        return self._session

    @property
    def is_edited(self) -> bool:
        """In more than its aim."""
        return self.scene is not self.original and unaimed(self.scene) != unaimed(self.original)

    def aimed_scene(self) -> Scene:
        """An aim that has won, or that the solver gave, is not kept: it would win next time."""
        if not (session := self._session):
            return self.scene
        run = session.challenge_run
        return session.scene if run and (run.is_won or run.was_helped) else session.aimed_scene()

    def change(self, edit: Edit, gesture: object = None) -> None:
        """Edits with the same `gesture`, such as one drag, each start from the scene as it was
        before the first, and are undone as one."""
        goes_on = gesture is not None and gesture is self._gesture
        before = self.earlier[-1] if goes_on else self.aimed_scene()
        self._put(edit(before), is_checked=False)
        if not goes_on:
            self.earlier.append(before)
        self._gesture, self.later = gesture, []

    def cancel(self, gesture: object) -> None:
        if gesture is self._gesture:
            self.undo()
            self.later.clear()

    def undo(self) -> None:
        if not self.earlier:
            raise ValueError("Nothing to undo")
        self.later.append(self.aimed_scene())
        self._put(self.earlier.pop())

    def redo(self) -> None:
        if not self.later:
            raise ValueError("Nothing to redo")
        self.earlier.append(self.aimed_scene())
        self._put(self.later.pop())

    def restart(self, is_building: bool = False) -> None:
        """The scene as it began, with the aim and the settings as they are now."""
        self._replace(Session(self.aimed_scene(), self.display, is_building))

    def write_copy(self, folder: Path) -> Path:
        path = unused(folder / f"{file_stem(self.scene.title)}.toml")
        write_whole(path, scene_text(self.aimed_scene()).encode())
        return path

    def view(self) -> Table:
        """For the state file. The aim is in m/s, since another window may change the units."""
        scene, display = self.aimed_scene(), self.display
        aim: Table = {name: getattr(scene, name) / scene.terms.factor(name) for name in _AIM}
        lists = {"beside": list(display.beside), "placed": display.placed and list(display.placed)}
        return {"stamp": self.stamp, **aim, **vars(display), **lists}

    def restore_view(self, view: Table) -> None:
        """Raises ValueError or TypeError if the view is damaged."""
        view = self.view() | view
        self.display = Display(
            choice("model", view["model"], MODELS),
            tuple(choice("model", model, MODELS) for model in view["beside"]),
            whole_number("bounces", view["bounces"], 0, 10),
            bool(view["shows_vectors"]),
            bool(view["shows_edge"]),
            bool(view["magnifies"]),
            None if view["placed"] is None else vector("placed", view["placed"], 2)[:2],
        )
        scene = self.scene
        if view["stamp"] == self.stamp:  # A file that has changed since has its own aim.
            speed, angle, spin = (
                tidy(number(name, view[name], -1000, 1000) * scene.terms.factor(name))
                for name in _AIM
            )
            cannon = Cannon(scene)
            cannon.point(speed, angle)
            self.scene = replace(scene, speed=cannon.speed, angle=cannon.angle, spin=spin)

    def _put(self, scene: Scene, is_checked: bool = True) -> None:
        session = self.session
        if session.can_take(scene):
            session.take(scene)
        else:
            fresh = Session(scene, self.display, session.is_building)
            if fresh.is_building and not is_checked:
                check_in_place(scene, fresh.world.obstacles)
            self._replace(fresh)
        self.scene, self._gesture = scene, None

    def _replace(self, fresh: Session) -> None:
        if (old := self._session) and old.scene.terms == fresh.scene.terms:
            fresh.world.clock.speed = old.world.clock.speed
        self._session = fresh


@lru_cache(maxsize=64)
def unaimed(scene: Scene) -> Table:
    """A scene's tables less the aim, which changes too often to count as an edit."""
    return tables_of(replace(scene, speed=scene.top_speed, angle=0.0, spin=0.0))
