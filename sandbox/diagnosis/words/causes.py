"""A finding in the engine's own words: what is so, and what to do about it."""

import math

from sandbox.diagnosis.changes import Finding
from sandbox.diagnosis.changes.launch_slips import launch_slip
from sandbox.diagnosis.guess import Guess, physics_of
from sandbox.diagnosis.tracks.track import Track
from sandbox.diagnosis.words.phrases import listed, margin_shown, shown, timestep

Words = tuple[str, str]  # A clause that says what is so, and a sentence that says what to do.

MOST_NAMED = 5
# By the start of a preset's name: where its timestep is set, and what scales one body's gravity.
_SETTINGS = {
    "unity2d": ("Fixed Timestep", "gravityScale"),
    "unity": ("Fixed Timestep", "a ConstantForce"),
    "unreal-projectile": ("the frame rate", "Projectile Gravity Scale"),
    "unreal": ("Async Fixed Time Step Size", "Global Gravity Z"),
    "godot3": ("Physics Fps", "gravity_scale"),
    "godot": ("Physics Ticks per Second", "gravity_scale"),
    "box2d": ("the timeStep that you step by", "gravityScale"),
    "jolt": ("the time that you pass to Update", "mGravityFactor"),
    "rapier": ("the world's timestep", "the gravity scale"),
    "matter": ("the delta of Engine.update", "gravity.scale"),
    "phaser": ("the Arcade world's fps", "the body's own gravity"),
    "": ("the time that you step by", "a gravity scale"),
}


def words_for(found: Finding, belief: Guess, track: Track) -> Words:
    if not found.change.causes:
        return "Your settings hold, and the log was not taken once in each step.", ""
    if "engine" in found.change.causes:
        parts = [_engine(found, belief)]
        fields = {knob.field for knob in found.change.knobs} - {"drag"}
    else:
        parts, fields = [], {*found.change.fields}
    parts += [
        _field(field, found, belief, track) for field in found.change.fields if field in fields
    ]
    clauses, cures = zip(*parts, strict=True)
    if len(parts) > 1:
        cures = ("Use these in your line.", *(cure for cure in cures if not cure.startswith("Use")))
    return _sentence("; and ".join(clauses)), " ".join(cures)


def _sentence(clause: str) -> str:
    """A setting's name, such as linearDamping, keeps its own first letter."""
    is_plain = clause.split()[0] in ("the", "it", "there", "gravity", "quadratic", "drag")
    return f"{clause[0].upper() if is_plain else clause[0]}{clause[1:]}."


def _with_margin(found: Finding, field: str) -> str:
    value, margin = found.guess.get(field), found.margins.get(field)
    if value is None:  # Left to the engine.
        value = getattr(physics_of(found.guess), field)
    text = timestep(value) if field == "dt" else f'"{value}"' if field == "step" else shown(value)
    return f"{text} (+/- {margin_shown(margin)})" if margin else text


def _field(field: str, found: Finding, belief: Guess, track: Track) -> Words:
    before, after = physics_of(belief), physics_of(found.guess)
    value, margin = found.guess[field], found.margins.get(field, 0.0)
    now = _with_margin(found, field)
    timestep_name, gravity_scale = next(
        names for start, names in _SETTINGS.items() if before.name.startswith(start)
    )
    match field:
        case "drag":
            name = after.preset.drag_name
            cure = f"Use that in your line, or set {name} to {shown(before.drag)}."
            return f"{name} is {now}, not {shown(before.drag)}", cure
        case "project_drag" if value:
            cure = "Add it to your line's drag, or set the body's linear_damp_mode to Replace."
            return f"the project's default linear damp of {now} is added to linear_damp", cure
        case "project_drag":
            cure = "Leave it out of your line: it is 0, or the body's linear_damp_mode is Replace."
            return "the project's default linear damp is not added", cure
        case "gravity":
            old = before.gravity_or_default[: track.size]
            scale = math.hypot(*value) / (math.hypot(*old) or math.inf)
            is_scaled = scale and math.dist(value, [part * scale for part in old]) < 1e-9 * scale
            how, where = f"not {shown(old)}", "the axes, and any constant force"
            if is_scaled:
                how, where = f"{scale:.5g} times yours", f"{gravity_scale} and the unit of length"
            return f"gravity is {now}, {how}", f"Use that in your line, or check {where}."
        case "dt":
            clause = f"the timestep is {now}, not {timestep(before.dt)}"
            return clause, f"Use that in your line, or check {timestep_name}."
        case "by_frame":
            cure = "No line can match that exactly: move the body in a fixed step."
            return "the body is stepped by each frame's own time, not by a fixed timestep", cure
        case "steps_per_row":
            cure = "Log once in each physics step, or log the time."
            return f"the rows are {now} steps apart", cure
        case "delay":
            steps = "one step" if value == 1 else f"{shown(value)} steps"
            cure = f"The flight is right: compare row n with step n + {shown(value)} of your line."
            return f"the first row is {steps} after the launch", cure
        case "origin":
            cure = "Start your line where the body's centre starts, in world coordinates."
            return f"the flight starts from {now}, not {shown(belief['origin'])}", cure
        case "velocity":
            odd, cure = launch_slip(belief["velocity"], value, margin, after)
            odd = odd or f"not {shown(belief['velocity'])}"
            return f"the launch velocity is {now}, {odd}", cure
        case "max_speed" if not after.has_speed_limit:
            return f"there is no speed limit of {before.speed_limit:g}", "Lift it in your line."
        case "max_speed":
            cure = "Give your line that max_speed, or raise the limit."
            return f"the speed is limited to {now}", cure
        case "quadratic_drag":
            cure = "Use that in your line, or look for a script that adds air resistance."
            return f"quadratic drag is {now}, not {shown(before.quadratic_drag)}", cure
        case "wind":
            return f"the wind is {now}", "Use that in your line."
    return f"the step is {now}", "Use that in your line, or check the numbers in your game."


def _engine(found: Finding, belief: Guess) -> Words:
    before, after = physics_of(belief), physics_of(found.guess)
    if "engine" not in found.change.sets:
        clause = f"it takes {after.substeps} substeps, not {before.substeps}"
        return clause, "Use that in your line, or check the count that you step with."
    is_new_drag = after.drag != before.drag
    differs = {
        after.preset.drag_name: _with_margin(found, "drag") if is_new_drag else None,
        "dt": timestep(after.dt) if after.dt != before.dt else None,
        "the project's damping": after.added_drag or None,
    }
    settings = [f"{name} {shown(value)}" for name, value in differs.items() if value is not None]
    kin = named([name for name in found.change.engines if name != after.engine])
    clause = f"it steps as {after.engine} does ({after.preset.title})"
    clause += (f" with {listed(settings)}" if settings else "") + f", not as {before.name} does"
    return clause, f"Use that preset in your line{f'; {kin} can give the same flight' * bool(kin)}."


def named(engines: list[str]) -> str:
    shortened = [*engines[:MOST_NAMED], "others"] if len(engines) > MOST_NAMED + 1 else engines
    return listed(shortened) if engines else ""


def to_tell_apart(rivals: list[Finding], track: Track, known: set[str]) -> str:
    """What another log needs, so that only one of these explains it."""
    causes = {cause for found in rivals for cause in found.change.causes}
    needs = []
    if track.timing.beat is None and "dt" in causes:
        needs.append("log the time")
    if not all(track.is_at_steps(physics_of(found.guess).dt) for found in rivals):
        needs.append("log in the physics step")
    if not track.has_velocities:
        needs.append("log the velocity too")
    if unknown := sorted({"origin", "velocity"} - known):
        needs.append(f"give the launch's {listed(unknown)}")
    if "engine" in causes and physics_of(rivals[0].guess).drag_rate < 0.5:
        needs.append("log a shot with strong drag, where the rules differ most")
    needs.append("print more decimals of a longer flight")
    return f"To tell these apart, {listed(needs[:3], 'or')}."
