"""Commands that change the aim's numbers, the physics, the engine, the step and the units."""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sandbox.diagnosis.port import port
from sandbox.engines.physics import Physics
from sandbox.numeric import pair
from sandbox.play import physics_settings, words
from sandbox.play.settings import STRONGEST_PULL, Setting, aim_settings
from sandbox.play.switching import switched, what_changed
from sandbox.play.workbench import Offer, Workbench
from sandbox.scenes.converting import in_units, with_physics
from sandbox.scenes.scene import Scene
from sandbox.scenes.units import Units, fitted, reads_gravity, usual_units

_PIXELS = Units("pixel", y_down=True)


def value_of(bench: Workbench, setting: Setting) -> float:
    session = bench.session
    if setting.of == "physics":
        return physics_settings.read(session.physics, setting.name, session.scene.units)
    holder = session.display if setting.name == "bounces" else session.cannon
    return float(getattr(holder, setting.name))


def set_value(bench: Workbench, setting: Setting, value: float, gesture: object = None) -> None:
    session, name = bench.session, setting.name
    cannon, units = session.cannon, session.scene.units
    if name == "gravity" and not units.y_down:
        value = abs(value)  # An inspector with y up shows −9.81.
    value = setting.check(value)
    if setting.of == "physics":
        _change(bench, lambda old: physics_settings.with_value(old, name, value, units), gesture)
        return
    bench.notice = None
    if name == "bounces":
        session.display.bounces = round(value)
    elif name == "spin":
        cannon.spin = value
    elif name == "angle":
        session.point(cannon.speed, value)
        bench.lock_aim()  # Or the mouse would undo it on its way back to the field.
    else:
        cannon.point(value, cannon.angle)
        bench.lock_aim()
        if value > cannon.speed:
            top = words.speed(cannon.speed, session.scene.terms)
            raise ValueError(f"This scene's cannon goes up to {top}")


def set_contacts(bench: Workbench, contacts: str) -> None:
    _change(bench, lambda physics: replace(physics, contacts=contacts))


def use_defaults(bench: Workbench) -> None:
    units = bench.session.scene.units
    _change(bench, lambda old: fitted(Physics(old.engine, contacts=old.contacts), units))
    bench.say(f"{bench.session.physics.preset.title}, with its own gravity, timestep and drag")


def set_engine(bench: Workbench, engine: str) -> None:
    old = bench.session.aimed_scene()
    if (engine, None) == (old.physics.engine, old.physics.step):
        return
    _change(bench, lambda physics: switched(physics, old.units, engine))
    new = bench.session.physics
    said = " ".join([f"Now {new.preset.title}.", *what_changed(old.physics, new, old.units)])
    bench.say(said, *_offer_units(bench, usual_units(new.preset), old), _offer_flight(bench, old))


def keep_flight(bench: Workbench, old: Scene) -> None:
    """Gives the present engine the drag, gravity and launch that fly as `old` did."""
    new, old = bench.session.physics, in_units(old, bench.session.scene.units)
    moved = port(old.physics.sized(2), pair(old.muzzle), pair(old.velocity), new)
    physics = replace(moved.physics, contacts=new.contacts)
    bench.change(partial(with_flight, physics=physics, velocity=complex(*moved.velocity)))
    bench.lock_aim()
    said = "The same flight through the air"
    if not moved.is_exact:
        said = f"The nearest flight, within {words.gap(moved.error, old.units)}"
    offers = _offer_units(bench, usual_units(new.preset))
    bench.say(f"{said}, with drag, gravity and launch set to suit", *offers)


def with_flight(scene: Scene, physics: Physics, velocity: complex) -> Scene:
    """Refuses what the window's ranges cannot hold."""
    physics_settings.check_in_range(physics, scene.units)
    scene, (speed, angle) = with_physics(scene, fitted(physics, scene.units)), cmath.polar(velocity)
    allowed = replace(aim_settings(scene.terms)[0], most=scene.top_speed)
    return replace(scene, speed=allowed.check(speed), angle=math.degrees(angle))


def set_step(bench: Workbench, step: str, gesture: object = None) -> None:
    units = bench.session.scene.units
    _change(bench, lambda physics: switched(physics, units, physics.engine, step), gesture)
    old, new = bench.document.earlier[-1].physics, bench.session.physics
    said, offers = what_changed(old, new, units), []
    fall = physics_settings.fall(new, complex(*new.acceleration[:2]), units)
    if not reads_gravity(step) and not 0 <= fall <= STRONGEST_PULL:
        said.append(f"Its own gravity does not suit {units}.")
        offers = _offer_units(bench, replace(_PIXELS, y_down=new.acceleration[1] > 0))
    if said:
        bench.say(" ".join(said), *offers)


def set_units(bench: Workbench, units: Units, *offers: Offer) -> None:
    if units == bench.session.scene.units:
        return
    bench.change(lambda scene: in_units(scene, units))
    typed = bench.session.physics.step is not None
    rest = "Numbers written into your step are unchanged" if typed else "The line has not moved"
    bench.say(f"Every number is now in {units}. {rest}", *offers)


def _offer_units(bench: Workbench, units: Units, flight: Scene | None = None) -> list[Offer]:
    """With `flight`, the offer to keep that stays open."""
    still_open = [_offer_flight(bench, flight)] if flight else []
    is_new = units != bench.session.scene.units
    return [Offer(f"Use {units}", partial(set_units, bench, units, *still_open))] if is_new else []


def _offer_flight(bench: Workbench, old: Scene) -> Offer:
    return Offer("Keep this flight", partial(keep_flight, bench, old))


def _change(bench: Workbench, edit: Callable[[Physics], Physics], gesture: object = None) -> None:
    bench.session.check_physics_is_free()
    bench.change(lambda scene: with_physics(scene, edit(scene.physics)), gesture)
