"""Cannon, crates, targets and balls."""

import cmath
import math

import numpy as np

from sandbox.play.session import Session
from sandbox.scenes.scene import box_corners
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.painter import Painter
from sandbox.window.theme import LineStyle
from sandbox.window.view.labels import Labels
from sandbox.world.tracked_ball import TrackedBall

_TRAILED_BALLS = 8
_TRAIL = [(theme.mix(theme.TEXT, theme.SKY, piece / 5), 5 - piece) for piece in (1, 2, 3)]
_TRAIL_SECONDS = 0.16
_SOLID_BALL = 9  # Pixels. A larger ball is drawn hollow, so as not to hide the line through it.
_RECOIL_RATE = 7.0  # 1/s.


def draw_crates(painter: Painter, camera: Camera, session: Session) -> None:
    for crate, pose in zip(session.scene.crates, session.world.shown_crates(), strict=True):
        corners = list(map(camera.to_screen, box_corners(pose.centre, crate.size, pose.angle)))
        painter.polygon(corners, theme.WOOD, theme.WOOD_EDGE)
        painter.line(corners[0], corners[2], theme.WOOD_EDGE)


def draw_goals(painter: Painter, camera: Camera, session: Session) -> None:
    now, challenge = session.world.shown_time, session.scene.challenge
    if challenge and challenge.topple_below is not None:
        row = 1j * camera.to_screen(1j * challenge.topple_below).imag
        painter.path(np.array([row, row + camera.field.width]), LineStyle(theme.TARGET, (10, 8)), 1)
    for goal in session.world.goals:
        target = goal.target
        radius = max(target.radius * camera.zoom, painter.px(5))
        if target.speed:
            patrol = camera.to_screen(np.array([target.start, target.end]))
            painter.path(patrol, LineStyle(theme.FAINT, (4, 6)), 1)
            line = session.lines.of(session.lines.model)
            steps = slice(0, line.free_steps + 1, max(line.free_steps // 150, 1))
            then = np.array(
                [target.position(session.world.time + t) for t in line.times[steps].tolist()]
            )
            lead = then[abs(line.points[steps] - then).argmin()]
            painter.circle(camera.to_screen(complex(lead)), radius, theme.TARGET, 2)
        is_lit = goal.hit_at is not None and (challenge or now - goal.hit_at < 1)
        for ring in range(3):
            colour = theme.TEXT if ring == 1 else theme.ACCENT if is_lit else theme.TARGET
            painter.circle(camera.to_screen(target.position(now)), radius * (1 - ring / 3), colour)


def draw_cannon(painter: Painter, camera: Camera, session: Session) -> None:
    scene = session.scene
    pivot = camera.to_screen(scene.muzzle)
    unit = min(max(camera.zoom, painter.px(14)), painter.px(26))  # It never looms or vanishes.
    foot = complex(pivot.real, max(camera.to_screen(1j * scene.ground).imag, pivot.imag + 2))
    stand = [pivot - 0.45 * unit, pivot + 0.45 * unit, foot + 1.1 * unit, foot - 1.1 * unit]

    since_shot = (
        session.world.shown_time - session.comparisons[-1].ball.fired_at
        if session.comparisons
        else math.inf
    )
    kick = math.exp(-_RECOIL_RATE * since_shot) if since_shot >= 0 else 0.0
    along = cmath.rect(unit, -math.radians(session.cannon.angle))
    breech = pivot - along * 0.5 * kick
    barrel = [-0.1 - 0.42j, 1.75 - 0.3j, 1.75 + 0.3j, -0.1 + 0.42j]
    lip = [1.65 - 0.4j, 1.95 - 0.4j, 1.95 + 0.4j, 1.65 + 0.4j]
    if kick > 0.5:
        flash = [2, 2.3 + 0.45j, 2 + 1.5 * kick, 2.3 - 0.45j]
        painter.polygon([breech + along * point for point in flash], theme.WARNING, theme.WARNING)
    painter.polygon([breech + along * point for point in barrel], theme.STEEL, theme.STEEL)
    painter.polygon([breech + along * point for point in lip], theme.STONE, theme.STEEL)
    painter.polygon(stand, theme.STONE, theme.STONE_EDGE)
    painter.circle(pivot, 0.62 * unit, theme.STONE_EDGE)
    painter.circle(pivot, 0.5 * unit, theme.STONE)
    painter.circle(pivot, 0.18 * unit, theme.STEEL)


def draw_balls(painter: Painter, camera: Camera, session: Session) -> None:
    now, balls = session.world.shown_time, session.world.balls
    centres = camera.to_screen(np.array([ball.position_at(now) for ball in balls], complex))
    radius = max(session.scene.ball_radius * camera.zoom, painter.px(3.5))
    core = min(radius, painter.px(_SOLID_BALL))
    for ball, centre in zip(
        balls[-_TRAILED_BALLS:], centres[-_TRAILED_BALLS:].tolist(), strict=True
    ):
        if radius > core:
            _draw_outline(painter, ball, centre, radius)
        else:
            _draw_trail(painter, camera, ball, now, centre)
    if radius > core:
        core = painter.px(5)
    painter.dots(centres, core, theme.TEXT, rim=1.5)


def _draw_trail(
    painter: Painter, camera: Camera, ball: TrackedBall, now: float, head: complex
) -> None:
    row, stride = ball.row_at(now), max(round(_TRAIL_SECONDS / len(_TRAIL) / ball.physics.dt), 1)
    for piece, (colour, width) in enumerate(_TRAIL, 1):
        tail = camera.to_screen(ball.trail[max(row - piece * stride, 0)])
        painter.line(head, tail, colour, width)
        head = tail


def _draw_outline(painter: Painter, ball: TrackedBall, centre: complex, radius: float) -> None:
    spoke = cmath.rect(radius, -ball.turn)
    painter.circle(centre, radius, theme.TEXT, 2)
    painter.line(centre + 0.7 * spoke, centre + spoke, theme.TEXT, 2)


def draw_vectors(painter: Painter, camera: Camera, session: Session, labels: Labels) -> None:
    """On the latest ball while it flies, and otherwise on the launch."""
    now = session.world.shown_time
    physics, position, velocity = session.physics, session.scene.muzzle, session.cannon.velocity
    if session.comparisons:
        ball = session.comparisons[-1].ball
        row = ball.row_at(now)
        if 0 < row <= ball.flown_steps and now <= ball.times[-1] + 1e-9:
            physics, position, velocity = (
                ball.physics,
                ball.position_at(now),
                ball.velocities[row - 1],
            )
    # The linear part is what the engine takes from the velocity in a step, as a force.
    rate = -math.expm1(-physics.drag_rate * physics.dt) / physics.dt + min(
        physics.quadratic_drag * abs(velocity), 1 / physics.dt
    )
    arrows = [
        ("velocity", velocity, "m/s", theme.TEXT),
        ("weight", physics.mass * complex(*physics.gravity_or_default[:2]), "N", theme.ACCENT),
        ("drag", -physics.mass * rate * velocity, "N", theme.WARNING),
        ("wind", complex(*physics.force or (0, 0)), "N", theme.STONE_EDGE),
    ]
    start = camera.to_screen(position)
    for name, vector, unit, colour in arrows:
        if size := abs(vector):  # Lengths go by the root, so that small and large both show.
            length = min(30 * math.sqrt(size if unit == "m/s" else size / physics.mass), 190)
            end = start + vector.conjugate() / size * length * painter.scale
            painter.arrow(start, end, colour)
            labels.add(f"{name} {size:.2f} {unit}", end, colour, 4 if vector.imag >= 0 else -4)
