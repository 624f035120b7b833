"""Pinning a shot, and saying how another differs from it."""

import math
from dataclasses import replace
from functools import lru_cache

from sandbox.play import physics_settings, words
from sandbox.play.session import Session
from sandbox.play.session.lines import first_landing
from sandbox.play.switching import switched
from sandbox.play.workbench import Workbench
from sandbox.scenes.converting import with_physics
from sandbox.scenes.reading import MAX_PINS
from sandbox.scenes.scene import Pin
from sandbox.scenes.units import Terms, Units, tick_of

MAIN_ENGINES = ("unity", "unreal", "godot", "box2d3", "rapier", "matter")

_MOST_DIFFERENCES = 3


def pin_line(bench: Workbench) -> None:
    if bench.session.lines.cut_at is not None:
        raise ValueError("This challenge keeps the whole line hidden")
    _add(bench, [bench.session.lines.shot(bench.session.lines.model)])
    bench.say("Pinned. Now change the engine, the timestep or the drag")


def pin_main_engines(bench: Workbench) -> None:
    session = bench.session
    session.check_physics_is_free()
    session.cannon.hold()
    scene, pins = session.aimed_scene(), []
    for engine in MAIN_ENGINES:
        if (engine, None) != (scene.physics.engine, scene.physics.step):
            there = with_physics(scene, switched(scene.physics, scene.units, engine))
            shot = there.muzzle, there.speed, there.angle, there.spin
            pins.append(Pin(there.physics, *shot, "discrete"))
    _add(bench, pins)
    bench.say("The same launch, gravity and drag, each by its engine's own step")


def unpin(bench: Workbench, *gone: Pin) -> None:
    bench.change(lambda old: replace(old, pins=tuple(pin for pin in old.pins if pin not in gone)))


def _add(bench: Workbench, pins: list[Pin]) -> None:
    together = tuple(dict.fromkeys([*bench.session.scene.pins, *pins]))
    if len(together) > MAX_PINS:
        raise ValueError(f"A scene holds {MAX_PINS} pins. Remove some under Compare")
    bench.lock_aim()  # So that the lines differ only in what is changed on purpose.
    bench.change(lambda scene: replace(scene, pins=together))
    bench.session.display.magnifies = True


def captions(session: Session) -> list[tuple[str, str]]:
    """For each pin, what sets it apart from the present shot, and how far away it first lands.

    A line that is cut short does not give that away."""
    lines, scene = session.lines, session.scene
    shot, landing = lines.shot(lines.model), first_landing(lines.of(lines.model))
    return [
        (
            differences(pin, shot, scene.units) or "the same shot",
            words.gap(abs(first_landing(line) - landing), scene.units) * (lines.cut_at is None),
        )
        for pin, line in zip(scene.pins, lines.pinned(scene.pins), strict=True)
    ]


def differences(shot: Pin, other: Pin, units: Units) -> str:
    """The settings of `shot` that `other` does not share."""
    theirs = _facts(other, units)
    found = [
        said
        for name, (value, said) in _facts(shot, units).items()
        if name not in theirs or not _is_same(value, theirs[name][0])
    ]
    return ", ".join(found[:_MOST_DIFFERENCES]) + ("…" if len(found) > _MOST_DIFFERENCES else "")


def _is_same(one: float | str, other: float | str) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)


@lru_cache(maxsize=2 * MAX_PINS)
def _facts(shot: Pin, units: Units) -> dict[str, tuple[float | str, str]]:
    """Each setting in a form that any engine shares, and as this shot's own engine has it."""
    physics, tick = shot.physics, tick_of(shot.physics)
    preset, rate = physics.preset, 1 / (physics.dt * tick)

    def said(name: str) -> str:
        return f"{name.replace('_', ' ')} {physics_settings.read(physics, name, units):.4g}"

    across = physics_settings.read(physics, "force", units) * preset.force_scale / physics.mass
    down = physics_settings.read(physics, "gravity", units) * preset.gravity_scale
    is_per_axis = preset.drag_unit.is_per_axis and any(physics.drags)
    return {
        "engine": (physics.step or physics.engine, preset.title),
        "model": (shot.model, f"{shot.model} model"),
        "dt": (rate, f"{rate:.3g} Hz"),
        "drag": (str(physics.drags) if is_per_axis else physics.drag_rate / tick, said("drag")),
        "quadratic_drag": (physics.quadratic_drag, said("quadratic_drag")),
        "gravity": (down / tick**2, said("gravity")),
        "force": (across / tick**2, f"{said('force')} on {physics.mass:g} kg"),
        "wind": (physics.air_velocity[0] / tick, said("wind")),
        "contacts": (physics.contacts, f"{physics.contacts} bounces"),
        "speed": (shot.speed / tick, words.speed(shot.speed, Terms(units, tick))),
        "angle": (shot.angle, f"{shot.angle:.1f}°"),
        "spin": (shot.spin / tick, f"spin {shot.spin:.3g}"),
        "muzzle": (f"{shot.muzzle:.9g}", "from elsewhere"),
    }
