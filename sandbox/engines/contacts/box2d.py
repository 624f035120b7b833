"""Box2D 2, Box2D v3, and Rapier, which follows v3. All sweep a fast ball against fixed solids."""

from dataclasses import replace

from sandbox.engines.contacts.parts import CAPPED, PULL, REBOUND, strike
from sandbox.engines.contacts.rule import ContactRule


def _box2d_2(damped_spin: str, *recordings: str) -> ContactRule:
    text = f'''{strike()}{REBOUND}{CAPPED}
def free_spin(w: spin):
    """At most a quarter turn in a step."""
    return capped({damped_spin}, 1.5708/dt)

def bounce(x: vector, v: vector, w: spin, n: vector, e: number, mu: number,
           gap: number, part: number):
    speed = -dot(v, n)
    least = e*speed if speed > bounce_threshold else 0
    v, w = rebound(x, v, w, n, least, mu, radius + gap/2, part)
    return v, w

def impact(x: vector, move: vector, last: number):
    """Goes from tangent to tangent until the ball is about 3 slops deep."""
    part = 0
    for _ in range(8):
        gap, n, e, mu = nearest(x + move*part, length(move))
        if gap < -2.75*slop and dot(move, n) < 0:
            return part, gap, n, e, mu
        approach = max(-dot(move, n), 1e-9*slop)
        part = min(part + abs(gap + 3*slop)/approach, last)
    gap, n, e, mu = nearest(x + move*last, 0)
    return last, gap, n, e, mu

def contact_step(x: vector, v: vector, w: spin):
    """An overlap bounces at once. Else the ball is swept, bounces, and flies on."""
    gap, n, e, mu = nearest(x, 0)
    move, v = free_step(v)
    w = free_spin(w)
    if gap < 0:
        v, w = bounce(x, v, w, n, e, mu, gap, 0)
        eased = 0.2 * max(-gap - slop - dot(v, n)*dt, 0)
        move = v*dt + n*(eased if gap > -2.75*slop else -gap - 1.08*slop)
    done = 0
    for _ in range(8):
        part, n, e, mu = sweep(x, move, radius - 3.25*slop)
        if part >= 1:
            return x + move, v, w
        part, gap, n, e, mu = impact(x, move, part)
        # It is eased out until it is just over one slop deep.
        x += move*part - n*(gap + 1.08*slop)
        done += (1 - done)*part
        v, w = bounce(x, v, w, n, e, mu, -1.08*slop, done)
        move = v * ((1 - done)*dt)
    return x, v, w
'''
    defaults = {"bounce_threshold": 1.0, "slop": 0.005, "angular_drag": 0.0}
    return ContactRule(text, defaults=defaults, skin=0.01, recordings=recordings)


BOX2D_2 = _box2d_2("w / (1 + angular_drag*dt)", "box2d-2.4", "planck")
PYBOX2D = _box2d_2("w * max(0, 1 - angular_drag*dt)", "pybox2d")
UNITY_2D = replace(
    BOX2D_2, defaults=BOX2D_2.defaults | {"angular_drag": 0.05}, recordings=("box2d-2.4",)
)


def _substepped(*, free_spin: str, hertz: str, substep: str, is_bouncy: str, damped: str) -> str:
    return f'''{strike()}{CAPPED}{PULL}
def free_spin(w: spin):
    """At most an eighth of a turn in a step."""
    return {free_spin}

def stopped(start: vector, gap: number, x: vector, v: vector, w: spin):
    """A fast ball stops one slop into a solid, and loses the rest of the step."""
    if (length(v) + length(w)*radius) * dt > radius/2:
        core = radius - 1.25*slop if gap > -0.75*slop else radius/4
        part, n, e, mu = sweep(start, x - start, core)
        if part < 1:
            part -= 0.25*slop / max(dot(start - x, n), slop)
            x = start + (x - start) * max(part, 0)
    return x

def contact_step(x: vector, v: vector, w: spin):
    """The substeps stop the ball, and restitution comes last."""
    first_gap, n, e, mu = nearest(x, margin)
    if first_gap >= margin:
        move, v = free_step(v)
        w = free_spin(w)
        return stopped(x, first_gap, x + move, v, w), v, w
    h = dt / {{substeps}}
    # An overlap is a spring, of damping ratio 10.
    phase = 6.283185 * {hertz} * h
    firmness = 1 - 1 / (1 + phase*(20 + phase))
    start = x
    gap = first_gap
    arm = radius + gap/2
    point = n * -arm
    speed = -dot(v, n)
    fall = pull(v) * h
    spin = w
    pushed = 0
    for _ in range({{substeps}}):{substep}
        push = -dot(v, n) - gap/h
        if gap < -1e-9*unit:
            easing = min(-gap/h * phase/(20 + phase), 3*unit)
            push = firmness * (easing - dot(v, n))
        pace, turning = strike(v, spin, n, max(push, 0), mu, arm)
        x += pace*h
        # The gap is followed at the point that touched, which turns.
        point = normalized(point + cross(turning*h, point)) * arm
        gap = first_gap + arm + dot(x - start + point, n)
        # The spring only moves the ball. A rigid contact sets its velocity.
        hold = max(-dot(v, n) - max(gap, 0)/h, 0)
        v, w = strike(v, spin, n, hold, mu, arm)
        pushed += max(push, 0) + hold
    if pushed > 0:
        touched(start, n, speed, 0)
        if {is_bouncy}:
            v += n * max(e*speed - dot(v, n), 0)
    x = stopped(start, first_gap, x, v, w)
    return {damped}
'''


_SUBSTEPPED_DEFAULTS = {"contact_offset": 0.02, "slop": 0.005, "angular_drag": 0.0}

BOX2D_3 = ContactRule(
    _substepped(
        free_spin="capped(w / pow(1 + angular_drag*dt/{substeps}, {substeps}), 0.7854/dt)",
        hertz="min(60, 0.25/h)",
        substep="""
        v = speed_limit(v / (1 + drag*h) + fall)
        spin = capped(w / (1 + angular_drag*h), 0.7854/dt)""",
        is_bouncy="e > 0 and speed > bounce_threshold",
        damped="x, v, w",
    ),
    defaults=_SUBSTEPPED_DEFAULTS | {"bounce_threshold": 1.0},
    margin=lambda settings: settings["contact_offset"],
    approximates_angles=True,
    recordings=("box2d-v3",),
)
RAPIER = replace(
    BOX2D_3,
    text=_substepped(
        free_spin="capped(w, 0.7854/dt) / (1 + angular_drag*dt)",
        hertz="60",
        substep="""
        v = speed_limit(v + fall)
        # The cap meets the spin with the last substep's kick added again.
        kick = w - spin
        spin = capped(w + kick, 0.7854/dt) - kick""",
        is_bouncy="speed > 1e-6*unit",
        damped="x, v / (1 + drag*dt), w / (1 + angular_drag*dt)",
    ),
    defaults=_SUBSTEPPED_DEFAULTS,
    approximates_angles=False,
    recordings=("rapier",),
)
