"""Every key, with its line in the help."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from sandbox.ballistics.models import MODELS
from sandbox.window.screen import Screen

_FINE = 0.1  # With Shift.


class Binding(NamedTuple):
    caption: str
    meaning: str
    keys: tuple[int, ...] = ()
    run: Callable[[Screen, pygame.Event], object] = lambda _screen, _event: None
    repeats: bool = False


def _nudge(screen: Screen, event: pygame.Event) -> None:
    size = _FINE if event.mod & pygame.KMOD_SHIFT else 1.0
    faster = (event.key == pygame.K_RIGHT) - (event.key == pygame.K_LEFT)
    higher = (event.key == pygame.K_UP) - (event.key == pygame.K_DOWN)
    is_backwards = abs(screen.bench.session.cannon.angle) > 90
    screen.bench.nudge(0.2 * size * faster, 0.5 * size * (-higher if is_backwards else higher))


def _choose_model(screen: Screen, event: pygame.Event) -> None:
    screen.bench.session.lines.set_model(list(MODELS)[_MODEL_KEYS.index(event.key) % len(MODELS)])


def _zoom(screen: Screen, event: pygame.Event) -> None:
    is_out = event.key in (pygame.K_MINUS, pygame.K_KP_MINUS)
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
        screen.set_ui_scale(screen.ui_scale + (-0.1 if is_out else 0.1))
    else:
        screen.camera.zoom_at(complex(*screen.camera.field.center), 0.8 if is_out else 1.25)


_MODEL_KEYS = (
    *range(pygame.K_1, pygame.K_5),
    pygame.K_KP1,
    pygame.K_KP2,
    pygame.K_KP3,
    pygame.K_KP4,
)
_ARROWS = (pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT)
_ZOOM_KEYS = (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_MINUS, pygame.K_KP_PLUS, pygame.K_KP_MINUS)

GROUPS = {
    "Shoot": (
        Binding("Mouse", "direction and power; click to fire"),
        Binding(
            "Space", "fire", (pygame.K_SPACE,), lambda screen, _: screen.bench.session.fire(), True
        ),
        Binding("Arrows", "angle and speed; Shift for finer", _ARROWS, _nudge, True),
        Binding(
            "L",
            "lock the aim, or free it",
            (pygame.K_l,),
            lambda screen, _: screen.bench.toggle_aim_lock(),
        ),
        Binding(
            "T",
            "the reference shot, slowly",
            (pygame.K_t,),
            lambda screen, _: screen.bench.fire_reference(),
        ),
    ),
    "Compare": (
        Binding("1 2 3 4", "choose a model", _MODEL_KEYS, _choose_model),
        Binding(
            "O",
            "overlay all models",
            (pygame.K_o,),
            lambda screen, _: screen.bench.toggle("overlay"),
        ),
        Binding(
            "V",
            "velocity and forces",
            (pygame.K_v,),
            lambda screen, _: screen.bench.toggle("shows_vectors"),
        ),
    ),
    "Solve": (
        Binding("Right-click", "place or drag a target"),
        Binding(
            "A",
            "aim at it; again for the other arc",
            (pygame.K_a,),
            lambda screen, _: screen.bench.next_arc(),
        ),
        Binding(
            "I",
            "iterative method, try by try",
            (pygame.K_i,),
            lambda screen, _: screen.bench.show_iterative(),
        ),
        Binding(
            "E", "edge of reach", (pygame.K_e,), lambda screen, _: screen.bench.toggle("shows_edge")
        ),
        Binding(
            "X",
            "remove the target",
            (pygame.K_x, pygame.K_DELETE),
            lambda screen, _: screen.bench.session.targeting.remove_target(),
        ),
    ),
    "Time": (
        Binding(
            "S", "slow motion", (pygame.K_s,), lambda screen, _: screen.bench.next_time_scale()
        ),
        Binding(
            "P",
            "pause; the mouse stops aiming",
            (pygame.K_p,),
            lambda screen, _: screen.bench.toggle_pause(),
        ),
        Binding(
            ".",
            "one step",
            (pygame.K_PERIOD,),
            lambda screen, _: screen.bench.session.world.single_step(),
            True,
        ),
    ),
    "Look": (
        Binding("Wheel  + −", "zoom; with Ctrl, the UI scale", _ZOOM_KEYS, _zoom, True),
        Binding("Shift-drag", "pan (or drag the middle button)"),
        Binding("F", "frame the shot", (pygame.K_f,), lambda screen, _: screen.frame_shot()),
        Binding(
            "0",
            "frame the scene",
            (pygame.K_0, pygame.K_HOME),
            lambda screen, _: screen.camera.frame_scene(screen.bench.session.scene),
        ),
    ),
    "Scenes": (
        Binding("C", "challenges", (pygame.K_c,), lambda screen, _: screen.toggle_card("scenes")),
        Binding("N", "next scene", (pygame.K_n,), lambda screen, _: screen.bench.next_scene()),
        Binding("R", "reset, or retry", (pygame.K_r,), lambda screen, _: screen.bench.reset()),
        Binding(
            "Backspace",
            "clear shots, keep settings",
            (pygame.K_BACKSPACE,),
            lambda screen, _: screen.bench.clear_shots(),
        ),
        Binding(
            "H",
            "this help",
            (pygame.K_h, pygame.K_F1, pygame.K_SLASH),
            lambda screen, _: screen.toggle_card("help"),
        ),
        Binding(
            "Esc", "close a card", (pygame.K_ESCAPE,), lambda screen, _: screen.toggle_card(None)
        ),
    ),
}

BINDINGS = {key: binding for group in GROUPS.values() for binding in group for key in binding.keys}
