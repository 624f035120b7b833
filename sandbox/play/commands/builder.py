"""Building a scene by mouse: what is selected, and what is being added or dragged."""

from collections.abc import Callable
from dataclasses import replace

from sandbox.play.commands.handles import WHOLE, Pointer, body_under, dragged, handles_of
from sandbox.play.settings import Setting
from sandbox.play.workbench import Workbench
from sandbox.scenes import editing
from sandbox.scenes.bodies import bodies_of
from sandbox.scenes.converting import in_units, with_physics
from sandbox.scenes.editing import CANNON, GROUND, Keys, keys_at, kind_at, with_keys
from sandbox.scenes.keys import VERSION, read_table
from sandbox.scenes.reading import check_playable, scene_from
from sandbox.scenes.scene import Challenge, Scene

Drag = Callable[[Pointer], None]

# Metres.
_WALL, _RAMP, _PATROL, _COPY_OFFSET = 1 + 6j, 3 + 1.5j, 6.0, 1.5 + 1.5j
_PATROL_SPEED = 3.0  # m/s.


class Builder:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.adding: str | None = None  # The kind that the next click places.
        self._selected: tuple[object, int, int] | None = None

    @property
    def selected(self) -> int | None:
        """Places shift when bodies come or go, as by an undo, and the selection then ends."""
        if self._selected and self._selected[:2] == self._bodies():
            return self._selected[2]
        return None

    @property
    def is_locked(self) -> bool:
        """The shipped challenges stay as they are."""
        return self._bench.document.is_shipped and bool(self._bench.document.original.challenge)

    def select(self, place: int | None) -> None:
        self.adding, self._selected = None, None if place is None else (*self._bodies(), place)

    def choose(self, kind: str) -> None:
        self.adding, self._selected = None if self.adding == kind else kind, None

    def press(self, pointer: Pointer) -> Drag | None:
        """Adds, or selects. Returns what a drag from here does, if there is anything to drag."""
        if self.is_locked:
            return None
        if self.adding:
            return self._add(self.adding, pointer)
        scene, place, handle = self._bench.session.scene, self.selected, WHOLE
        handles = {} if place is None else handles_of(scene, place, pointer.reach)
        nearest = min(handles, key=lambda name: abs(handles[name] - pointer.at), default=None)
        if nearest and abs(handles[nearest] - pointer.at) < pointer.reach:
            handle = nearest
        else:
            self.select(place := body_under(scene, pointer))
        if place is None or place == GROUND:
            return None
        gesture, is_under_way = object(), False

        def drag(to: Pointer) -> None:
            nonlocal is_under_way  # A click that slips a little moves nothing.
            is_under_way = is_under_way or abs(to.at - pointer.at) > pointer.reach / 3
            if is_under_way and self.selected == place:  # A key may have deleted it since.
                keys = dragged(scene, place, handle, pointer.at, to)
                if keys != keys_at(self._bench.session.scene, place):
                    self._bench.change(lambda old: with_keys(old, place, keys), gesture)

        return drag

    def value_of(self, setting: Setting) -> float:
        name, _, axis = setting.name.partition(" ")
        value = keys_at(self._bench.session.scene, self._place())[name]
        return value.imag if axis == "y" else value.real

    def set_value(self, setting: Setting, value: float, gesture: object = None) -> None:
        name, _, axis = setting.name.partition(" ")
        old, value = (
            keys_at(self._bench.session.scene, self._place()).get(name),
            setting.check(value),
        )
        if old is None:  # The panel is a frame behind the selection.
            raise ValueError(f"What is selected now has no {name}")
        pairs = {"x": complex(value, old.imag), "y": complex(old.real, value)}
        self._edit(lambda keys: keys | {name: pairs.get(axis, value)}, gesture)

    def toggle_patrol(self) -> None:
        terms = self._bench.session.scene.terms

        def toggled(keys: Keys) -> Keys:
            if "to" in keys:
                return {"at": keys["at"], "radius": keys["radius"]}
            end = keys["at"] + _PATROL * terms.factor("length")
            return keys | {"to": end, "speed": _PATROL_SPEED * terms.factor("speed")}

        self._edit(toggled)

    def delete(self) -> None:
        place = self._place()
        self._bench.change(lambda scene: editing.without(scene, place))

    def duplicate(self) -> None:
        scene, place = self._bench.session.scene, self._place()
        if place in (CANNON, GROUND):
            raise ValueError(f"A scene has one {kind_at(scene, place)}")
        kind, offset = kind_at(scene, place), scene.units.from_metres(_COPY_OFFSET)
        keys = dragged(scene, place, WHOLE, 0j, Pointer(offset, 0.0, 0.0))
        self._bench.change(lambda old: editing.with_new(old, kind, keys))
        self.select(editing.place_for(scene, kind))

    def toggle_challenge(self) -> None:
        scene, document = self._bench.session.scene, self._bench.document
        if scene.challenge:
            self._bench.change(lambda old: replace(old, challenge=None))
            return
        if not scene.targets:
            raise ValueError("Add a target first")
        had = (old.challenge for old in reversed(document.earlier) if old.units == scene.units)
        fresh = Challenge(**read_table("challenge", {"goal": "Hit every target."}))
        challenge = next(filter(None, had), fresh)
        self._bench.change(lambda old: check_playable(replace(old, challenge=challenge)))

    def set_challenge(self, name: str, value: object) -> None:
        """None gives the default."""
        scene = self._bench.session.scene
        if scene.challenge:
            given = {"goal": ""} | ({} if value is None else {name: value})
            checked = read_table("challenge", given, scene.terms)[name]
            challenge = replace(scene.challenge, **{name: checked})
            self._bench.change(lambda old: check_playable(replace(old, challenge=challenge)))

    def start_new(self) -> None:
        """Bare ground, with the physics and the units that are in use, unless a challenge's."""
        bench, old = self._bench, self._bench.session.scene
        if old.challenge:
            old = bench.shelf.shipped[0].scene
        bare = in_units(scene_from({"version": VERSION}), old.units)
        self._start(with_physics(bare, old.physics), "")
        bench.say("A new scene. Choose something to add, then click on the field")

    def start_copy(self) -> None:
        self._start(self._bench.session.aimed_scene(), " (copy)")

    def _start(self, scene: Scene, note: str) -> None:
        self._bench.open(self._bench.shelf.add(scene, note))
        self._bench.document.restart(is_building=True)

    def _add(self, kind: str, pointer: Pointer) -> Drag:
        scene, gesture = self._bench.session.scene, object()
        place, units = editing.place_for(scene, kind), scene.units

        def drag(to: Pointer) -> None:
            keys: Keys = {"at": to.at}
            if kind == "wall":
                keys["size"] = _WALL / units.metres
            elif kind == "ramp":
                half = units.from_metres(_RAMP)
                keys = {"from": to.at - half, "to": to.at + half}

            def added(old: Scene) -> Scene:
                new = editing.with_new(old, kind, keys)
                return with_keys(new, place, dragged(new, place, WHOLE, to.at, to))

            self._bench.change(added, gesture)

        drag(pointer)
        self.select(place)
        return drag

    def _edit(self, edit: Callable[[Keys], Keys], gesture: object = None) -> None:
        place = self._place()
        self._bench.change(lambda old: with_keys(old, place, edit(keys_at(old, place))), gesture)

    def _place(self) -> int:
        if self.selected is None:
            raise ValueError("Click on something first")
        return self.selected

    def _bodies(self) -> tuple[object, int]:
        return self._bench.document, len(bodies_of(self._bench.session.scene))
