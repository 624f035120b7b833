"""Over the field: what to do, the time controls, notices, and how a challenge ended."""

import math

import pygame

from sandbox.play.challenge_run import ChallengeRun
from sandbox.window import theme
from sandbox.window.screen import Screen
from sandbox.window.ui.widgets import Widgets

HEIGHT = 58
_FREE_PLAY = (
    "Mouse aims, click fires  ·  1–4 switch model  ·  right-click sets a target, A aims at it  ·  "
    "C challenges  ·  H help"
)


def draw_banner(ui: Widgets, field: pygame.Rect, screen: Screen) -> None:
    session, px = screen.bench.session, ui.px
    challenge_run, clock = session.challenge_run, session.world.clock
    title = ui.text(session.scene.title, (px(16), px(22)), size=17, face=theme.BOLD)
    goal = challenge_run.challenge.goal if challenge_run else _FREE_PLAY
    said = ui.text(
        goal,
        (px(16), px(38)),
        "topleft",
        theme.TEXT if challenge_run else theme.MUTED,
        12,
        wrap=field.width - px(32),
    )
    if challenge_run:
        words = f"{challenge_run.shots_left} of {challenge_run.challenge.shots} shots left"
        ui.text(
            words,
            (title.right + px(14), title.centery + px(1)),
            colour=theme.ACCENT if challenge_run.shots_left else theme.WARNING,
            size=12.5,
            face=theme.BOLD,
        )

    pace, pause, step, frame = ui.row_of(
        pygame.Rect(field.right - px(250), px(10), px(238), px(24)), 4
    )
    ui.button(f"{clock.speed:g}×", pace, screen.bench.next_time_scale, clock.speed != 1)
    ui.button("Pause", pause, screen.bench.toggle_pause, clock.paused)
    ui.button("Step", step, session.world.single_step)
    ui.button("Frame", frame, screen.frame_shot)

    top = said.bottom + px(10)
    if challenge_run and (challenge_run.is_won or challenge_run.is_lost):
        top = _draw_result(ui, field, top, screen, challenge_run)
    for words, colour in _notices(screen):
        image = ui.render(words, colour, 12.5, wrap=field.width - px(80))
        rect = image.get_bounding_rect()
        pill = pygame.Rect(0, 0, rect.right + px(24), image.get_height() + px(10))
        pill.midtop = field.centerx, top
        ui.box(pill, theme.PANEL, 8, theme.HOVER)
        ui.surface.blit(image, (pill.left + px(12), pill.top + px(5)))
        top = pill.bottom + px(4)


def _notices(screen: Screen) -> list[tuple[str, theme.Colour]]:
    session, notices = screen.bench.session, []
    if screen.bench.notice:
        notices.append(
            (
                screen.bench.notice.words,
                theme.WARNING if screen.bench.notice.is_refusal else theme.TEXT,
            )
        )
    if (step := session.physics.linear_step) and not any(step):
        words = "Drag × timestep is 1 or more, so this engine stops the ball dead at the muzzle"
        notices.append((words, theme.WARNING))
    if session.lines.of("discrete").limited:
        limit = session.physics.speed_limit
        notices.append(
            (
                f"This shot meets the engine's speed limit, {limit:.4g} m/s. "
                "The discrete line obeys it",
                theme.WARNING,
            )
        )
    is_over = session.challenge_run and (
        session.challenge_run.is_won or session.challenge_run.is_lost
    )
    if screen.bench.aim_slack == math.inf and not (screen.bench.notice or is_over):
        notices.append(
            ("Aim locked: Space fires, a click fires and frees it, L frees it", theme.MUTED)
        )
    return notices


def _draw_result(
    ui: Widgets, field: pygame.Rect, top: int, screen: Screen, challenge_run: ChallengeRun
) -> int:
    px, count = ui.px, challenge_run.shots_fired
    colour = theme.ACCENT if challenge_run.is_won else theme.WARNING
    heading = (
        f"Done, in {count} shot{'s' * (count > 1)}!" if challenge_run.is_won else "Out of shots"
    )
    words = (
        challenge_run.challenge.lesson
        if challenge_run.is_won
        else "The white marks show where the ball really went."
    )
    lesson = ui.render(words, theme.TEXT, 13, wrap=px(250))
    card = pygame.Rect(field.right - px(302), top, px(290), px(98) + lesson.get_height())
    ui.sheet(card, 10, colour)
    ui.text(
        heading, (card.left + px(20), card.top + px(26)), colour=colour, size=19, face=theme.BOLD
    )
    ui.surface.blit(lesson, (card.left + px(20), card.top + px(44)))
    retry, onward = ui.row_of(
        pygame.Rect(card.left + px(20), card.bottom - px(44), px(250), px(30)), 2
    )
    ui.button("Retry (R)", retry, screen.bench.reset, challenge_run.is_lost)
    ui.button("Next (N)", onward, screen.bench.next_scene, challenge_run.is_won)
    return card.bottom + px(6)
