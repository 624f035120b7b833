"""Cannon, crates, targets and balls."""

import cmath
import math

import numpy as np
import pygame

from sandbox.play import words
from sandbox.play.session import Session
from sandbox.scenes.scene import Scene, box_corners, surface_below
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.painter import Painter
from sandbox.window.theme import LineStyle
from sandbox.window.view.labels import Labels
from sandbox.world.goals import Goal
from sandbox.world.tracked_ball import TrackedBall
from sandbox.world.world import World

_TRAILED = slice(-8, None)  # The latest balls.
_TRAIL = [(theme.faded(theme.TEXT, piece / 5), 5 - piece) for piece in (1, 2, 3)]
_TRAIL_SECONDS = 0.16
_SOLID_BALL = 9  # Pixels. A larger ball is drawn hollow, so as not to hide the line through it.
_RECOIL_RATE = 7.0  # 1/s.
_LIT_SECONDS = 2.0


def draw_crates(painter: Painter, camera: Camera, session: Session) -> None:
    for crate, pose in zip(session.scene.crates, session.world.shown_crates(), strict=True):
        corners = list(map(camera.to_screen, box_corners(pose.centre, crate.size, pose.angle)))
        painter.polygon(corners, theme.WOOD, theme.WOOD_EDGE)
        painter.line(corners[0], corners[2], theme.WOOD_EDGE)


def draw_goals(
    painter: Painter, camera: Camera, session: Session, labels: Labels | None = None
) -> None:
    now, challenge = session.world.shown_time, session.scene.challenge
    if challenge and challenge.topple_below is not None:
        row = 1j * camera.to_screen(1j * challenge.topple_below).imag
        painter.path(np.array([row, row + camera.field.width]), LineStyle(theme.TARGET, (10, 8)), 1)
    for goal in () if session.duel else session.world.goals:
        target = goal.target
        radius = max(target.radius * camera.scale, painter.px(5))
        if target.speed:
            patrol = camera.to_screen(np.array([target.start, target.end]))
            painter.path(patrol, LineStyle(theme.FAINT, (4, 6)), 1)
        if target.speed and session.lines.cut_at is None:
            lead = camera.to_screen(_meeting_place(session, goal))
            painter.circle(lead, radius, theme.TARGET, 2)
            if labels:
                labels.keep_clear(lead, radius + 3)
        centre = camera.to_screen(target.position(now))
        outer = theme.ACCENT if is_lit(goal, session) else theme.TARGET
        for ring in range(3):
            painter.circle(centre, radius * (1 - ring / 3), theme.TEXT if ring == 1 else outer)
        if labels:
            labels.keep_clear(centre, radius + 3)


def _meeting_place(session: Session, goal: Goal) -> complex:
    """Where a patrol will be when the ball comes by."""
    targeting = session.targeting
    if targeting.chosen and targeting.ways and goal is targeting.goal:
        return complex(targeting.chosen.points[-1])
    line = session.lines.of(session.lines.model)
    steps = slice(0, line.free_steps + 1, max(line.free_steps // 150, 1))
    times = line.times[steps].tolist()
    then = np.array([goal.target.position(session.world.time + time) for time in times])
    return complex(then[abs(line.points[steps] - then).argmin()])


def is_lit(goal: Goal, session: Session) -> bool:
    if goal.hit_at is None:
        return False
    seconds = (session.world.shown_time - goal.hit_at) * session.scene.terms.tick
    return bool(session.challenge_run) or seconds < _LIT_SECONDS


def recoil(world: World) -> float:
    """1 as a shot leaves, dying away to 0."""
    fired_at = world.balls[-1].fired_at if world.balls else math.inf
    seconds = (world.shown_time - fired_at) * world.scene.terms.tick
    return math.exp(-_RECOIL_RATE * seconds) if seconds >= 0 else 0.0


def draw_cannon(
    painter: Painter,
    camera: Camera,
    scene: Scene,
    muzzle: complex,
    angle: float,
    kick: float = 0.0,
    metal: theme.Colour = theme.STEEL,
) -> None:
    pivot = camera.to_screen(muzzle)
    unit = min(max(camera.zoom, painter.px(14)), painter.px(26))  # It never looms or vanishes.
    floor = camera.to_screen(1j * surface_below(scene.fixtures, muzzle, scene.units.up))
    foot = complex(pivot.real, max(floor.imag, pivot.imag + 2))
    stand = [pivot - 0.45 * unit, pivot + 0.45 * unit, foot + 1.1 * unit, foot - 1.1 * unit]
    along = cmath.rect(unit, -math.radians(angle) * scene.units.up)
    breech = pivot - along * 0.5 * kick
    barrel = [-0.1 - 0.42j, 1.75 - 0.3j, 1.75 + 0.3j, -0.1 + 0.42j]
    lip = [1.65 - 0.4j, 1.95 - 0.4j, 1.95 + 0.4j, 1.65 + 0.4j]
    if kick > 0.5:
        flash = [2, 2.3 + 0.45j, 2 + 1.5 * kick, 2.3 - 0.45j]
        painter.polygon([breech + along * point for point in flash], theme.WARNING, theme.WARNING)
    painter.polygon([breech + along * point for point in barrel], metal, metal)
    painter.polygon([breech + along * point for point in lip], theme.STONE, metal)
    painter.polygon(stand, theme.STONE, theme.STONE_EDGE)
    painter.circle(pivot, 0.62 * unit, theme.STONE_EDGE)
    painter.circle(pivot, 0.5 * unit, theme.STONE)
    painter.circle(pivot, 0.18 * unit, metal)


def draw_balls(
    painter: Painter,
    camera: Camera,
    session: Session,
    balls: list[TrackedBall],
    colour: theme.Colour = theme.TEXT,
) -> None:
    now, tick = session.world.shown_time, session.scene.terms.tick
    centres = camera.to_screen(np.array([ball.position_at(now) for ball in balls], complex))
    radius = max(session.scene.ball_radius * camera.scale, painter.px(3.5))
    core = min(radius, painter.px(_SOLID_BALL))
    for ball, centre in zip(balls[_TRAILED], centres[_TRAILED].tolist(), strict=True):
        if radius > core:
            _draw_outline(painter, ball.turn * camera.units.up, centre, radius)
        else:
            _draw_trail(painter, camera, ball, now, centre, tick)
    if radius > core:
        core = painter.px(5)
    painter.dots(centres, core, colour, rim=1.5)


def _draw_trail(
    painter: Painter, camera: Camera, ball: TrackedBall, now: float, head: complex, tick: float
) -> None:
    row = ball.row_at(now)
    stride = max(round(_TRAIL_SECONDS / tick / len(_TRAIL) / ball.physics.dt), 1)
    for piece, (colour, width) in enumerate(_TRAIL, 1):
        tail = camera.to_screen(ball.trail[max(row - piece * stride, 0)])
        painter.line(head, tail, colour, width)
        head = tail


def _draw_outline(painter: Painter, turn: float, centre: complex, radius: float) -> None:
    spoke = cmath.rect(radius, -turn)
    painter.circle(centre, radius, theme.TEXT, 2)
    painter.line(centre + 0.7 * spoke, centre + spoke, theme.TEXT, 2)


def mark_ball_out_of_sight(
    painter: Painter, camera: Camera, session: Session, labels: Labels
) -> None:
    """An arrow at the edge of the field, towards the latest ball."""
    if not (shot := session.shot_in_play):
        return
    position = shot.ball.position_at(session.world.shown_time)
    area = labels.area.inflate(-painter.px(12), -painter.px(12))
    at = camera.to_screen(position)
    edge = complex(
        min(max(at.real, area.left), area.right), min(max(at.imag, area.top), area.bottom)
    )
    if abs(at - edge) > painter.px(8):
        way, scene = (at - edge) / abs(at - edge), session.scene
        while not labels.is_free(pygame.Rect(edge.real, edge.imag, 1, 1).inflate(8, 8)):
            edge += 1j * painter.px(12) + 1j  # Out from under a note or a target.
        painter.arrow(edge - way * painter.px(20), edge, theme.TEXT)
        labels.keep_clear(edge - way * painter.px(10), painter.px(11))
        height = (position.imag - scene.ground) * scene.units.up
        away = abs((position - session.cannon.muzzle).real)
        distance, side = (height, "up") if at.imag < area.top else (away, "away")
        labels.add(
            f"ball, {words.length(distance, scene.units)} {side}",
            edge - way * painter.px(20),
            gap=-4,
        )
