"""The aiming aids."""

from sandbox.play import words
from sandbox.play.session import Session
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.painter import Painter
from sandbox.window.theme import LineStyle
from sandbox.window.view.labels import Labels

_WAY = LineStyle(theme.faded(theme.ACCENT, 0.45))


def draw_aids(painter: Painter, camera: Camera, session: Session, labels: Labels) -> None:
    """The edge of reach, the solved arcs and the iterative method's tries."""
    readouts, targeting, goal = session.readouts, session.targeting, session.targeting.goal
    edge = readouts.edge if readouts and session.display.shows_edge else None
    if edge is not None and len(edge) > 1:
        edge = camera.to_screen(edge)
        horizon = camera.to_screen(1j * session.scene.ground).imag
        sky_height = min(max(horizon, 0), camera.field.height)
        painter.surface.set_clip(labels.area.clip(0, 0, camera.field.width, sky_height))
        painter.path(edge, LineStyle(theme.ACCENT, (6, 6)), 1)
        painter.surface.set_clip(labels.area)
        middle = complex(edge[abs(edge - camera.field.centerx).argmin()])
        labels.add("edge of reach", middle, theme.ACCENT)
    if not goal or (session.challenge_run and session.challenge_run.is_won):
        return
    target = camera.to_screen(goal.target.position(session.world.shown_time))
    above = 10 + min(goal.target.radius * camera.scale, 60) / painter.scale

    if demo := targeting.iterative_demo:
        for attempt in demo.tries[-12:]:
            flown = attempt.flight.points[: int(attempt.shot.time / session.physics.dt) + 2]
            style = LineStyle(theme.ACCENT if attempt.hit else theme.MUTED)
            painter.path(camera.to_screen(flown), style, 1)
        labels.add(demo.report, target, theme.ACCENT if demo.tries[-1].hit else theme.TEXT, above)
    elif targeting.ways:
        for way in targeting.ways:
            painter.path(camera.to_screen(way.points), _WAY, 1)
    elif targeting.sought[0]:
        for arc in targeting.arcs:
            points = camera.to_screen(arc.points)
            painter.path(points, LineStyle(theme.ACCENT), 1)
            labels.keep_off(points)
            said = f"{arc.shot.angle:.2f}°  ·  {words.duration(arc.shot.time, session.scene.terms)}"
            labels.add(said, complex(points[len(points) // 4]), theme.ACCENT, 4)
        if readouts and readouts.out_of_reach and not targeting.arcs:
            labels.add("\n".join(readouts.out_of_reach), target, theme.WARNING, above)
