"""What the window opens on: the scene and physics asked for, or else where the player left off."""

from dataclasses import replace
from pathlib import Path

from sandbox.arguments import number
from sandbox.engines.physics import Physics
from sandbox.play.commands import files
from sandbox.play.keeping.shelf import UI_SCALES
from sandbox.play.physics_settings import check_in_range, fall
from sandbox.play.settings import STRONGEST_PULL
from sandbox.play.switching import with_fields
from sandbox.play.workbench import Workbench
from sandbox.scenes.converting import in_units, with_physics
from sandbox.scenes.keys import Table
from sandbox.scenes.scene import Scene
from sandbox.scenes.units import Units, fitted, usual_units
from sandbox.world.loose_bodies import gravity_of

_KEY, _TITLE = "new:options", "From the command line"
_FAINT_PULL = 0.5  # m/s².


def start(bench: Workbench, path: str | None, ui_scale: float | None, given: Table) -> None:
    """`given` holds the fields of Physics that were typed."""
    shelf = bench.shelf
    if ui_scale is not None:
        shelf.ui_scale = number("ui-scale", ui_scale, *UI_SCALES)
    if path is not None:
        files.open_scene(bench, Path(path))
        if given:
            bench.change(lambda scene: _with_given(scene, given))
    elif given:
        # A scene of its own, so that free play's settings are not lost.
        scene = _from_options(replace(shelf.shipped[0].original, title=_TITLE), given)
        bench.open(shelf.find(_KEY) or shelf.add(scene, key=_KEY))
        bench.document.original = scene
        bench.change(lambda old: in_units(old, scene.units))
        bench.reset()
        bench.say(f"{scene.physics.preset.title}, in {scene.units}")
    elif shelf.is_first_run:
        bench.play_opening()


def _from_options(scene: Scene, given: Table) -> Scene:
    """As in the other commands, what is left out is the engine's own, and so are the units."""
    if "engine" not in given and "step" not in given:
        return _with_given(scene, given)
    physics = Physics(**given)
    units = _units_for(physics)
    check_in_range(physics := fitted(physics, units), units)
    return with_physics(in_units(scene, units), physics)


def _units_for(physics: Physics) -> Units:
    """The engine's usual ones, unless the gravity only makes sense in others."""
    usual = usual_units(physics.preset)
    for units in (usual, Units(), Units("pixel", y_down=True), Units("pixel")):
        if _FAINT_PULL <= fall(physics, gravity_of(physics), units) <= STRONGEST_PULL:
            return units
    return usual


def _with_given(scene: Scene, given: Table) -> Scene:
    check_in_range(physics := with_fields(scene.physics, scene.units, given), scene.units)
    return with_physics(scene, physics)
