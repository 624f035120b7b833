"""What only the window knows: the camera, the sparks, the open card and the UI scale."""

from typing import Literal

import pygame

from sandbox.export.code import LANGUAGES, export
from sandbox.play.session import Session
from sandbox.play.workbench import Workbench
from sandbox.window.camera import Camera
from sandbox.window.view.effects import Effects

UI_SCALES = (0.75, 3.0)

Card = Literal["help", "scenes", "engines"]


class Screen:
    def __init__(self, bench: Workbench, ui_scale: float) -> None:
        self.bench, self.ui_scale = bench, ui_scale
        self.camera, self.effects = Camera(pygame.Rect(0, 0, 1, 1)), Effects()
        self.card: Card | None = None
        self._session: Session | None = None
        self.update(0.0)

    def update(self, seconds: float) -> None:
        bench = self.bench
        if bench.session is not self._session:
            self._session, self.effects, self.card = bench.session, Effects(), None
        if bench.wants_framed == "scene":
            self.camera.frame_scene(bench.session.scene)
        elif bench.wants_framed == "shot":
            self.frame_shot()
        elif bench.wants_framed:
            self.camera.include(bench.wants_framed)
        bench.wants_framed = None
        self.effects.add(bench.update(seconds))
        self.camera.update(seconds)

    def frame_shot(self) -> None:
        """The shot in the air, or else the one being aimed."""
        session = self.bench.session
        lines = [session.lines.of(model) for model in session.lines.shown]
        if session.comparisons and session.comparisons[-1].ball in session.world.balls:
            lines = list(session.comparisons[-1].drawn.values())
        self.camera.frame([point for line in lines for point in line.points.tolist()])

    def toggle_card(self, card: Card | None) -> None:
        self.card = None if self.card == card else card

    def list_engines(self) -> None:
        self.bench.session.check_physics_is_free()
        self.toggle_card("engines")

    def set_ui_scale(self, scale: float) -> None:
        self.ui_scale = min(max(scale, UI_SCALES[0]), UI_SCALES[1])
        self.bench.say(f"UI scale {self.ui_scale:.0%}, or as near as fits the window")

    def choose_engine(self, engine: str) -> None:
        self.card = None
        self.bench.session.set_engine(engine)

    def copy_code(self, language: str) -> None:
        physics, syntax = self.bench.session.physics, LANGUAGES[language]
        code = export(language, physics)
        try:
            pygame.scrap.put_text(code)
        except pygame.error as error:
            raise ValueError(f"No clipboard ({error}): use the export command") from None
        self.bench.say(f"Copied {syntax.file_name} for {physics.preset.title}")
