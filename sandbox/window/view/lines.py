"""The prediction lines, their marks, and the aiming aids."""

import numpy as np

from sandbox.play.session import Session
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.painter import Painter
from sandbox.window.theme import MODEL_STYLES, LineStyle
from sandbox.window.view.labels import Labels
from sandbox.world.bounces import BounceLine

_WIDE_STEP = 30  # Pixels. Steps longer than this are marked on the line itself.
_LEAST_MARK_GAP = 3  # Pixels. Closer step marks would merge into a second line.


def draw_fired_lines(painter: Painter, camera: Camera, session: Session) -> None:
    for comparison in session.comparisons:
        is_latest = comparison is session.comparisons[-1]
        for model, line in list(comparison.drawn.items())[0 if is_latest else -1 :]:
            colour, dashes = MODEL_STYLES[model]
            faded = theme.mix(colour, theme.SKY, 0.3 if is_latest else 0.7)
            painter.path(camera.to_screen(line.points), LineStyle(faded, dashes), 1)


def draw_step_marks(painter: Painter, camera: Camera, session: Session) -> None:
    for comparison in session.comparisons:
        marks = camera.to_screen(comparison.trail(session.world.shown_time))
        stretch = abs(marks[1:] - marks[:-1]).cumsum() // painter.px(_LEAST_MARK_GAP + 1)
        apart = marks[2:][stretch[1:] > stretch[:-1]]
        colour = theme.TEXT if comparison is session.comparisons[-1] else theme.FAINT
        painter.dots(
            np.concatenate([marks[:2], apart]),
            painter.scale * (2.5 if camera.zoom > 150 else 1.5),
            colour,
        )


def draw_aim(painter: Painter, camera: Camera, session: Session, labels: Labels) -> None:
    for model in session.lines.shown:
        points, style = camera.to_screen(session.lines.of(model).points), MODEL_STYLES[model]
        painter.path(points, style, 3 if model == session.lines.model else 2)
        painter.circle(complex(points[-1]), painter.px(3), style.colour)
    line = session.lines.of(session.lines.model)
    if session.cannon.speed * session.physics.dt * camera.zoom > painter.px(_WIDE_STEP):
        painter.dots(
            camera.to_screen(line.points),
            painter.px(3),
            MODEL_STYLES[session.lines.model].colour,
            1,
        )
    _mark_contacts(painter, camera, session, line, labels)
    _mark_apex_and_landing(painter, camera, session, line, labels)


def _mark_contacts(
    painter: Painter, camera: Camera, session: Session, line: BounceLine, labels: Labels
) -> None:
    colour = MODEL_STYLES[session.lines.model].colour
    for contact in line.contacts:
        painter.circle(camera.to_screen(complex(*contact.position)), painter.px(6), colour, 1)
    if line.ending == "crate":
        end, arm = camera.to_screen(complex(line.points[-1])), painter.px(7)
        for way in (1 + 1j, 1 - 1j):
            painter.line(end - arm * way, end + arm * way, theme.TEXT, 3)
        labels.add("movable", end - painter.px(46), theme.MUTED, -1)


def _mark_apex_and_landing(
    painter: Painter, camera: Camera, session: Session, line: BounceLine, labels: Labels
) -> None:
    colour, muzzle = MODEL_STYLES[session.lines.model].colour, session.scene.muzzle
    first_arc = line.points[: line.free_steps + 2]
    if line.ending != "time" or line.contacts:
        time = line.contacts[0].time if line.contacts else line.times[-1]
        landing = complex(first_arc[-1])
        words = f"range {abs((landing - muzzle).real):.2f} m  ·  {time:.2f} s"
        at, ground = camera.to_screen(landing), camera.to_screen(1j * session.scene.ground).imag
        if ground < camera.field.bottom - painter.px(40):  # Down there it hides nothing.
            painter.line(
                at, complex(at.real, ground + painter.px(6)), theme.mix(colour, theme.SKY, 0.6)
            )
            labels.add(words, complex(at.real, ground), colour, -28)
        else:
            labels.add(words, at, colour, 12)
    top = int(first_arc.imag.argmax())
    if 0 < top < len(first_arc) - 1:
        apex = camera.to_screen(complex(first_arc[top]))
        painter.polygon([apex + painter.px(5) * 1j**k for k in range(4)], colour, colour)
        labels.add(f"apex {first_arc[top].imag:.2f} m", apex, colour)


def draw_aids(painter: Painter, camera: Camera, session: Session, labels: Labels) -> None:
    """The edge of reach, the solved arcs and the iterative method's tries."""
    readouts, goal = session.readouts, session.targeting.goal
    if session.shows_edge and readouts and readouts.edge is not None and len(readouts.edge) > 1:
        edge = camera.to_screen(readouts.edge)
        horizon = camera.to_screen(1j * session.scene.ground).imag
        sky_height = min(max(horizon, 0), camera.field.height)
        painter.surface.set_clip((0, 0, camera.field.width, sky_height))
        painter.path(edge, LineStyle(theme.ACCENT, (6, 6)), 1)
        painter.surface.set_clip(camera.field)
        labels.add(
            "edge of reach", complex(edge[abs(edge - camera.field.centerx).argmin()]), theme.ACCENT
        )
    if not goal:
        return
    target = camera.to_screen(goal.target.position(session.world.shown_time))
    above = 10 + goal.target.radius * min(camera.zoom, 60) / painter.scale

    if iterative_demo := session.targeting.iterative_demo:
        for attempt in iterative_demo.tries[-12:]:
            flown = attempt.flight.points[: int(attempt.shot.time / session.physics.dt) + 2]
            painter.path(
                camera.to_screen(flown), LineStyle(theme.ACCENT if attempt.hit else theme.MUTED), 1
            )
        labels.add(
            iterative_demo.report,
            target,
            theme.ACCENT if iterative_demo.tries[-1].hit else theme.TEXT,
            above,
        )
    elif session.targeting.shows_arcs:
        for arc in session.targeting.arcs:
            points = camera.to_screen(arc.points)
            painter.path(points, LineStyle(theme.ACCENT), 1)
            words = f"{arc.shot.angle:.2f}°  ·  {arc.shot.time:.2f} s"
            labels.add(words, complex(points[len(points) // 4]), theme.ACCENT, 4)
        if readouts and readouts.out_of_reach and not session.targeting.arcs:
            labels.add("\n".join(readouts.out_of_reach), target, theme.WARNING, above)
