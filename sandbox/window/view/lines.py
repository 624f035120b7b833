"""The prediction lines, live, fired and pinned, and their marks."""

import numpy as np

from sandbox.numeric import Array
from sandbox.play import words
from sandbox.play.commands import pins
from sandbox.play.session import Session
from sandbox.play.session.lines import first_landing, worst_fault
from sandbox.scenes.scene import Scene
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.painter import Painter
from sandbox.window.theme import MODEL_STYLES, LineStyle
from sandbox.window.view.labels import Labels
from sandbox.world.bounce_line import BounceLine

_WIDE_STEP = 30  # Pixels. Steps longer than this are marked on the line itself.
_CROWD = 3  # This many pins are drawn thin.
_LEAST_MARK_GAP = 4  # Pixels. Closer step marks would merge into a second line.


def draw_fired_lines(painter: Painter, camera: Camera, session: Session) -> None:
    for shot in session.fired:
        is_latest = shot is session.last_shot
        for model, line in list(shot.drawn.items())[0 if is_latest else -1 :]:
            style = MODEL_STYLES[model].faded(0.3 if is_latest else 0.7)
            painter.path(camera.to_screen(line.path), style, 1)


def draw_pinned_lines(painter: Painter, camera: Camera, pinned: list[BounceLine]) -> None:
    width = 2 if len(pinned) < _CROWD else 1
    for line, colour in zip(pinned, theme.PIN_COLOURS, strict=False):
        painter.path(camera.to_screen(line.path), LineStyle(colour), width)
        painter.circle(camera.to_screen(first_landing(line)), painter.px(3), colour)


def pin_legend(session: Session) -> list[tuple[str, theme.Colour]]:
    """Each with what sets it apart, under what sets the live line apart from the last."""
    scene, model, rows = session.scene, session.lines.model, []
    if what := pins.differences(session.lines.shot(model), scene.pins[-1], scene.units):
        rows.append((f"—  now: {what}", MODEL_STYLES[model].colour))
    for (what, gap), colour in zip(pins.captions(session), theme.PIN_COLOURS, strict=False):
        rows.append((f"—  {what}  ·  lands {gap} away" if gap else f"—  {what}", colour))
    return rows


def draw_log(painter: Painter, camera: Camera, scene: Scene, metres: Array, labels: Labels) -> None:
    points = camera.to_screen(scene.muzzle) + metres.conjugate() * camera.zoom
    painter.dots(_spaced(points, painter.px(7)), painter.px(2.5), theme.TARGET, 1)
    labels.add("your log", complex(points[len(points) * 3 // 4]), theme.TARGET, -10)


def _spaced(marks: Array, gap: float) -> Array:
    """The first two, and those that are about `gap` from the one before."""
    stretch = abs(marks[1:] - marks[:-1]).cumsum() // max(gap, 1)
    return np.concatenate([marks[:2], marks[2:][stretch[1:] > stretch[:-1]]])


def draw_step_marks(painter: Painter, camera: Camera, session: Session) -> None:
    for shot in session.fired:
        marks = camera.to_screen(shot.trail(session.world.shown_time))
        colour = theme.TEXT if shot is session.last_shot else theme.FAINT
        radius = painter.scale * (2.5 if camera.zoom > 150 else 1.5)
        painter.dots(_spaced(marks, painter.px(_LEAST_MARK_GAP)), radius, colour)


def draw_aim(painter: Painter, camera: Camera, session: Session, labels: Labels) -> None:
    for model in session.lines.shown:
        line, style = session.lines.of(model), MODEL_STYLES[model]
        labels.keep_off(path := camera.to_screen(line.path))
        certain = int(line.path_times.searchsorted(line.times[line.certain_steps], "right"))
        certain = len(path) if session.is_building else certain  # Its crates are held still.
        painter.path(path[:certain], style, 3 if model == session.lines.model else 2)
        painter.path(path[certain - 1 :], style.faded(0.45), 1)
        painter.circle(complex(path[-1]), painter.px(3), style.colour)
        labels.keep_clear(camera.to_screen(first_landing(line)), painter.px(8))
        if certain < len(path) and model == session.lines.model:
            start = complex(path[certain - 1])
            labels.add("a moving crate may change the rest", start, theme.MUTED)
    colour = style.colour  # The selected model came last.
    if session.cannon.speed * session.physics.dt * camera.scale > painter.px(_WIDE_STEP):
        steps = line.points[line.times <= line.path_times[-1]]
        painter.dots(camera.to_screen(steps), painter.px(3), colour, 1)
    if line.ending not in ("time", "error") or line.contacts:
        _mark_landing(painter, camera, session, line, colour, labels)
    if not session.display.shows_vectors:  # Their captions need the room.
        mark_apex(painter, camera, line.points[: line.free_steps + 2], colour, labels)
    _mark_contacts(painter, camera, line, colour, labels)
    _mark_faults(painter, camera, line, labels)


def _mark_contacts(
    painter: Painter, camera: Camera, line: BounceLine, colour: theme.Colour, labels: Labels
) -> None:
    for contact in line.contacts:
        painter.circle(camera.to_screen(complex(*contact.position)), painter.px(6), colour, 1)
    if line.ending in ("crate", "error"):
        end, arm = camera.to_screen(complex(line.path[-1])), painter.px(7)
        for way in (1 + 1j, 1 - 1j):
            painter.line(end - arm * way, end + arm * way, theme.TEXT, 3)
        labels.keep_clear(end, arm)
        labels.add("the step fails" if line.error else "movable", end, theme.MUTED, 12)


def _mark_faults(painter: Painter, camera: Camera, line: BounceLine, labels: Labels) -> None:
    """Where the engine lets the ball sink in or pass through. A note names the cure."""
    for fault in line.faults:
        at = camera.to_screen(complex(*fault.position))
        painter.circle(at, painter.px(8), theme.WARNING, 2)
        if fault is worst_fault(line):
            labels.add(words.fault(fault, camera.units), at, theme.WARNING, 14)


def _mark_landing(
    painter: Painter,
    camera: Camera,
    session: Session,
    line: BounceLine,
    colour: theme.Colour,
    labels: Labels,
) -> None:
    time, landing = line.contacts[0].time if line.contacts else line.times[-1], first_landing(line)
    scene = session.scene
    distance = words.length(abs((landing - session.cannon.muzzle).real), scene.units)
    said = f"range {distance}  ·  {words.duration(time, scene.terms)}"
    at, ground = camera.to_screen(landing), camera.to_screen(1j * scene.ground).imag
    if ground < camera.field.bottom - painter.px(40):  # Down there it hides nothing.
        painter.line(at, complex(at.real, ground + painter.px(6)), theme.faded(colour, 0.6))
        labels.add(said, complex(at.real, ground), colour, -26)
    else:
        labels.add(said, at, colour, 12)


def mark_apex(
    painter: Painter, camera: Camera, arc: Array, colour: theme.Colour, labels: Labels
) -> None:
    units = camera.units
    top = int((arc.imag * units.up).argmax())
    if 0 < top < len(arc) - 1:
        apex = camera.to_screen(complex(arc[top]))
        painter.polygon([apex + painter.px(5) * 1j**k for k in range(4)], colour, colour)
        labels.add(f"apex {words.length(arc[top].imag * units.up, units)}", apex, colour)
