"""Engines that notice a solid only once the ball is in it, or all but."""

from dataclasses import replace

from sandbox.engines.contacts.parts import PULL, REBOUND, STEADY_SPIN, strike
from sandbox.engines.contacts.rule import SPHERE, ContactRule

CHIPMUNK = ContactRule(
    f'''{strike()}{REBOUND}
def free_spin(w: spin):
    return w * pow(drag, dt)

def contact_step(x: vector, v: vector, w: spin):
    """Moves, easing out of the last overlap, and then looks for a new one."""
    gap, n, e, mu = nearest(x, 0)
    move, v = free_step(v)
    w = free_spin(w)
    # 0.9, as a float32 holds it, of the overlap is left after 1/60 s.
    eased = 1 - pow(0.8999999761581421, 60*dt)
    x += move + n * (max(-gap - slop, 0) * eased)
    gap, n, e, mu = nearest(x, 0)
    if gap < 0:
        v, w = rebound(x, v, w, n, -e*dot(move, n)/dt, mu, radius, 1)
    return x, v, w
''',
    defaults={"slop": 0.1},
    has_unit=False,
    recordings=("chipmunk",),
)

GODOT_2D = ContactRule(
    f'''{strike()}{REBOUND}
def free_spin(w: spin):
    return w * max(0, 1 - angular_drag*dt)

def contact_step(x: vector, v: vector, w: spin):
    """The bounce answers the velocity from before this step's gravity."""
    gap, n, e, mu = nearest(x, 0)
    least = -e*dot(v, n)
    move, v = free_step(v)
    w = free_spin(w)
    if gap < 0:
        v, w = rebound(x, v, w, n, least, mu, radius, 0)
        move = v*dt + n*(0.8*max(-gap - slop, 0))
    return x + move, v, w
''',
    defaults={"slop": 0.3, "angular_drag": 1.0},
    continuous="continuous_cd",
    recordings=("godot4-2d",),
)
GODOT_3D = replace(
    GODOT_2D,
    inertia=SPHERE,
    defaults={"slop": 0.01, "angular_drag": 0.1},
    recordings=("godot4-3d",),
)

BULLET = ContactRule(
    f'''{strike()}{REBOUND}
def free_spin(w: spin):
    return w * pow(1 - angular_drag, dt)

def contact_step(x: vector, v: vector, w: spin):
    """The bounce answers the velocity after damping and before gravity."""
    gap, n, e, mu = nearest(x, margin)
    least = e * max(-dot(v, n), 0) * pow(1 - drag, dt)
    move, v = free_step(v)
    w = free_spin(w)
    if gap < -0.04*unit:
        # A deep overlap is mended by moving the ball.
        v, w = rebound(x, v, w, n, least, mu, radius, 0)
        move = v*dt - n*(0.8*gap)
    elif gap < margin:
        # A shallow one adds to the bounce, and a gap takes from it.
        least -= max(gap, 0.2*gap)/dt
        v, w = rebound(x, v, w, n, least, mu, radius, 0)
        move = v*dt
    return x + move, v, w
''',
    SPHERE,
    {"angular_drag": 0.0},
    margin=lambda settings: 0.02 * 3**0.5 * settings["radius"],  # Of its box's half diagonal.
    continuous="setCcdMotionThreshold",
    recordings=("bullet-ammo", "bullet-ammo-planes"),
)

CANNON = ContactRule(
    f'''{PULL}
def free_spin(w: spin):
    return w * pow(1 - angular_drag, dt)

def contact_step(x: vector, v: vector, w: spin):
    """A spring of stiffness 1e7 that relaxes in 3 steps. Damping comes after."""
    gap, n, e, mu = nearest(x, 0)
    move, next_v = free_step(v)
    if gap < 0:
        fall = pull(v) * dt
        softness = 1 + 4*mass / (13e7*dt*dt)
        push = -(4*gap/dt + 12*(1 + e)*dot(v, n))/13 - dot(fall, n)
        slip = (v + cross(w, n * -radius)) * (12/13) + fall
        slip -= n * dot(slip, n)
        # Friction is capped by the weight, not the push, and its tangents are
        # shorter than 1 on a slope.
        most = mu * length(g) * sqrt(1 - (n.x if abs(n.x) < 0.9 else n.y)**2)
        grip = limit(slip / -(softness + radius*radius/inertia), most)
        if push > 0:
            touched(x, n, -dot(v, n), 0)
        next_v += (n*(max(push, 0)/softness) + grip) * pow(1 - drag, dt)
        w += cross(n * -radius, grip) / inertia
        move = next_v*dt
    return x + move, next_v, free_spin(w)
''',
    2 / 3,  # That of the box around the sphere.
    {"angular_drag": 0.01},
    recordings=("cannon-es",),
)

PHASER = ContactRule(
    f'''{STEADY_SPIN}
def contact_step(x: vector, v: vector, w: spin):
    """Moves, then puts the ball back on the surface. There is no friction."""
    move, v = free_step(v)
    x += move
    gap, n, e, mu = nearest(x, 0)
    if gap < 0 and dot(v, n) < 0:
        x -= n*gap
        touched(x, n, -dot(v, n), 1)
        v -= n * ((1 + e)*dot(v, n))
    return x, v, w
''',
    recordings=("phaser-arcade",),
)
