"""Figures off a line: the step under the pointer, and what acts on a ball."""

from typing import NamedTuple

from sandbox.engines.physics import Physics
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import TINY, Array
from sandbox.play import words
from sandbox.play.session import Session
from sandbox.scenes.units import Terms, tick_of
from sandbox.world.bounce_line import BounceLine
from sandbox.world.loose_bodies import gravity_of


class Reading(NamedTuple):
    name: str
    line: BounceLine
    row: int
    terms: Terms

    @property
    def position(self) -> complex:
        return complex(self.line.points[self.row])

    def __str__(self) -> str:
        line, row, terms = self.line, self.row, self.terms
        x, y = (words.figure(part, terms.units) for part in line.positions[row])
        across, up = (f"{part:.4g}" for part in line.velocities[row])
        return (
            f"{self.name}, step {row}  ·  {line.times[row]:.4g} {words.time_unit(terms)}\n"
            f"at ({x}, {y}) {terms.units.symbol}\n"
            f"velocity ({across}, {up}) {words.speed_unit(terms)}"
        )


def nearest_on(points: Array, point: complex) -> complex:
    """The point of a polyline that is nearest to `point`."""
    if len(points) < 2:
        return complex(points[0])
    starts, along = points[:-1], points[1:] - points[:-1]
    shares = ((point - starts) * along.conjugate()).real / (abs(along) ** 2 + TINY)
    feet = starts + shares.clip(0, 1) * along
    return complex(feet[abs(feet - point).argmin()])


def distance_to(points: Array, point: complex) -> float:
    return abs(nearest_on(points, point) - point)


def reading_at(session: Session, point: complex, reach: float) -> Reading | None:
    """The nearest step of the nearest line that is drawn within `reach`."""
    lines, scene = session.lines, session.scene
    drawn = [(model, lines.of(model), session.physics) for model in lines.shown[::-1]]
    pinned = zip(scene.pins, lines.pinned(scene.pins), strict=True)
    drawn += [("pinned", line, pin.physics) for pin, line in pinned]
    if fired := session.last_shot:
        drawn += [(f"fired {name}", line, fired.ball.physics) for name, line in fired.drawn.items()]
    name, line, physics = min(drawn, key=lambda one: distance_to(one[1].path, point))
    if distance_to(line.path, point) > reach:
        return None
    row = int(abs(line.points - point).argmin())
    return Reading(name, line, row, Terms(scene.units, tick_of(physics)))


def accelerations(physics: Physics, velocity: complex) -> dict[str, complex]:
    """What changes a velocity in one step. Drag is all that gravity and the force leave."""
    pull = complex(*physics.acceleration[:2])
    gravity = gravity_of(physics)
    try:
        _, after = EngineStepper(physics, pull).step(0j, velocity)
    except ValueError:  # A typed step fails here, and the line says why.
        return {}
    drag = (after - velocity) / physics.dt - pull
    return {"gravity": gravity, "drag": complex(drag), "force": pull - gravity}
