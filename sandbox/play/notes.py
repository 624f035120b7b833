"""What stands true of the present settings and shot, and that the player may not expect."""

from typing import NamedTuple

from sandbox.play import words
from sandbox.play.session.lines import worst_fault
from sandbox.play.workbench import Workbench


class Note(NamedTuple):
    words: str
    is_warning: bool = True
    topic: str = ""  # If it has one, it can be dismissed, along with all others on that topic.


def standing_notes(bench: Workbench) -> list[Note]:
    session, notes = bench.session, []
    physics, line = session.physics, session.lines.of("discrete")
    if failure := bench.autosave.failure:
        notes.append(Note(f"{failure}. To keep your work, save it elsewhere with Ctrl+S"))
    if error := line.error or (session.last_shot and session.last_shot.ball.error):
        notes.append(Note(f"The flight cannot go on. In your {error}"))
    fault = worst_fault(line) if session.lines.model == "discrete" else None
    # Sinking is common, and a note for it would flicker as the mouse sweeps the field.
    if fault and (fault.kind == "tunnels" or not session.cannon.is_trying):
        what = words.fault(fault, session.scene.units)
        said = f"The ball {what} at the ring: {fault.cure}"
        notes.append(Note(said, is_warning=fault.kind == "tunnels", topic=fault.kind))
    if line.stand_in and line.contacts:
        notes.append(Note(line.stand_in[0].upper() + line.stand_in[1:], False, topic=line.stand_in))
    if caution := physics.preset.caution:
        notes.append(Note(f"{physics.preset.title}: {caution}", topic=caution))
    if (step := physics.linear_step) and not any(step):
        notes.append(Note("With this drag and timestep, the engine stops the ball dead at once"))
    if line.limited:
        limit = words.speed(physics.speed_limit, session.scene.terms)
        notes.append(Note(f"This shot meets the engine's speed limit, {limit}. The line obeys it"))
    if any(physics.wind or ()) and not any(physics.air_velocity):
        notes.append(Note("Wind acts through quadratic drag, which is 0"))
    run = session.challenge_run
    is_busy = session.is_building or (run and run.is_over)
    if session.targeting.is_locked and not is_busy:
        notes.append(Note(session.targeting.report, is_warning=not session.targeting.ways))
    elif bench.is_aim_locked and not (is_busy or bench.notice):
        notes.append(Note("Aim locked. L or a click on the field frees it", is_warning=False))
    return [note for note in notes if note.topic not in bench.dismissed]
