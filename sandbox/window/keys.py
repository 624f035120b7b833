"""Every key, with its line in the help."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from sandbox.ballistics.models import MODELS
from sandbox.play.commands import pins
from sandbox.window.screen import TABS, Screen

_FINE = 0.1  # With Shift.

Run = Callable[[Screen, pygame.Event], object]


class Binding(NamedTuple):
    caption: str
    meaning: str
    keys: tuple[int, ...] = ()
    run: Run = lambda _screen, _event: None
    repeats: bool = False

    @property
    def needs_ctrl(self) -> bool:
        return self.caption.startswith("Ctrl")


def _key(
    caption: str, meaning: str, run: Callable[[Screen], object], *others: int, repeats: bool = False
) -> Binding:
    """A caption that ends in one letter or sign names its own key."""
    last = caption.removeprefix("Ctrl+").lower()
    keys = (ord(last), *others) if len(last) == 1 else others
    return Binding(caption, meaning, keys, lambda screen, _: run(screen), repeats)


def _nudge(screen: Screen, event: pygame.Event) -> None:
    size = _FINE if event.mod & pygame.KMOD_SHIFT else 1.0
    faster = (event.key == pygame.K_RIGHT) - (event.key == pygame.K_LEFT)
    higher = (event.key == pygame.K_UP) - (event.key == pygame.K_DOWN)
    screen.bench.nudge(0.2 * size * faster, 0.5 * size * higher)


def _choose_model(screen: Screen, event: pygame.Event) -> None:
    screen.session.lines.set_model(list(MODELS)[_MODEL_KEYS.index(event.key) % len(MODELS)])


def _zoom(screen: Screen, event: pygame.Event) -> None:
    factor = 0.8 if event.key in _MINUS else 1.25
    screen.camera.zoom_at(complex(*screen.camera.field.center), factor)


def _scale(screen: Screen, event: pygame.Event) -> None:
    screen.change_ui_scale(-0.1 if event.key in _MINUS else 0.1)


def _undo(screen: Screen, event: pygame.Event) -> None:
    (screen.bench.redo if event.mod & pygame.KMOD_SHIFT else screen.bench.undo)()


def _save(screen: Screen, event: pygame.Event) -> None:
    screen.save(asks_name=bool(event.mod & pygame.KMOD_SHIFT))


def _remove(screen: Screen) -> None:
    if screen.session.is_building:
        screen.builder.delete()
    else:
        screen.session.targeting.remove_target()


def _clear(screen: Screen) -> None:
    if screen.session.is_building:  # A Mac's delete key is Backspace.
        screen.builder.delete()
    else:
        screen.bench.clear_shots()


def _next_tab(screen: Screen) -> None:
    screen.set_tab(TABS[(TABS.index(screen.tab) + 1) % len(TABS)])


def _duplicate(screen: Screen) -> None:
    if screen.session.is_building:
        screen.builder.duplicate()


_MODEL_KEYS = (*range(pygame.K_1, pygame.K_5), *range(pygame.K_KP1, pygame.K_KP5))
_ARROWS = (pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT)
_MINUS = (pygame.K_MINUS, pygame.K_KP_MINUS)
_SIGNS = (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS, *_MINUS)

GROUPS = {
    "Shoot": (
        Binding("Mouse", "aim; farther is faster; click fires"),
        _key("Space", "fire", lambda s: s.bench.fire(), pygame.K_SPACE, repeats=True),
        Binding("Arrows", "angle and speed; Shift for finer", _ARROWS, _nudge, True),
        _key("L", "lock the aim, or free it", lambda s: s.bench.toggle_aim_lock()),
        _key("W", "in a duel, turn round", lambda s: s.session.turn_round()),
        _key("T", "the reference shot, and back", lambda s: s.bench.toggle_reference()),
    ),
    "Solve": (
        Binding("Right-click", "place or drag a target"),
        _key("A", "aim at it; again for the next way", lambda s: s.bench.next_way()),
        _key("I", "iterative method, try by try", lambda s: s.bench.show_iterative()),
        _key("E", "edge of reach", lambda s: s.session.display.toggle("shows_edge")),
        _key("X", "remove the target", _remove, pygame.K_DELETE),
    ),
    "Time": (
        _key("S", "slow motion", lambda s: s.bench.next_time_scale()),
        _key("P", "pause; the mouse stops aiming", lambda s: s.bench.toggle_pause()),
        _key(".", "one step", lambda s: s.bench.single_step(), repeats=True),
    ),
    "Compare": (
        Binding("1 2 3 4", "choose a model", _MODEL_KEYS, _choose_model),
        _key("O", "overlay all models", lambda s: s.session.lines.toggle_overlay()),
        _key("K", "pin this line", lambda s: pins.pin_line(s.bench)),
        _key("G", "this shot in the main engines", lambda s: pins.pin_main_engines(s.bench)),
        _key("V", "velocity and forces", lambda s: s.session.display.toggle("shows_vectors")),
        _key("Z", "magnifier", lambda s: s.session.display.toggle("magnifies")),
        _key("D", "measuring tape", lambda s: s.toggle_tape()),
    ),
    "Look": (
        Binding("Wheel  + −", "zoom", _SIGNS, _zoom, True),
        Binding("Ctrl  + −", "size of text and controls", _SIGNS, _scale, True),
        Binding("Shift-drag", "pan (or drag the middle button)"),
        _key("F", "frame the shot", lambda s: s.frame_shot()),
        _key("0", "frame the scene", lambda s: s.frame_scene(), pygame.K_HOME),
        _key("Tab", "next tab", _next_tab, pygame.K_TAB),
        _key("M", "mute", lambda s: s.toggle_sound()),
        _key("H", "this help", lambda s: s.toggle_card("help"), pygame.K_F1, pygame.K_SLASH),
        _key("Esc", "close, or deselect", lambda s: s.escape(), pygame.K_ESCAPE),
    ),
    "Scenes": (
        _key("C", "challenges and your scenes", lambda s: s.toggle_card("scenes")),
        _key("N", "next scene", lambda s: s.go_on()),
        _key("R", "reset physics and aim, or retry", lambda s: s.bench.reset()),
        _key("Backspace", "clear shots", _clear, pygame.K_BACKSPACE),
        Binding("Ctrl+S", "save; with Shift, as another", (pygame.K_s,), _save),
        _key("Ctrl+O", "open (or drop a file here)", lambda s: s.ask_to_open()),
        _key("Ctrl+E", "export code, picture or CSV", lambda s: s.toggle_card("export")),
    ),
    "Build": (
        _key("B", "build, or play", lambda s: s.set_tab("Aim" if s.tab == "Build" else "Build")),
        _key("Ctrl+N", "new scene", lambda s: s.builder.start_new()),
        Binding("Alt-drag", "move freely, off the grid"),
        Binding("Delete", "remove what is selected"),
        _key("Ctrl+D", "duplicate it", _duplicate),
        Binding("Ctrl+Z", "undo", (pygame.K_z,), _undo),
        _key("Ctrl+Y", "redo", lambda s: s.bench.redo()),
    ),
}

BINDINGS = {
    (key, binding.needs_ctrl): binding
    for group in GROUPS.values()
    for binding in group
    for key in binding.keys
}


def binding_for(event: pygame.Event) -> Binding | None:
    return BINDINGS.get((event.key, bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META))))
