"""Engines that make a contact a little before the ball arrives."""

import math

from sandbox.engines.contacts.parts import CAPPED, REBOUND, strike
from sandbox.engines.contacts.rule import SPHERE, ContactRule

_CAPPED_SPIN = f"""{CAPPED}
def free_spin(w: spin):
    return capped(w * max(0, 1 - angular_drag*dt), max_spin)
"""

# Each friction pass takes away 0.8 of the slip. Three set the move, and a fourth the velocity.
PHYSX = ContactRule(
    f'''{strike("steer", "0.992*slip")}{strike("strike", "0.9984*slip")}{REBOUND}{_CAPPED_SPIN}
def contact_step(x: vector, v: vector, w: spin):
    """A ball that would close the gap in this step bounces from where it is."""
    gap, n, e, mu = nearest(x, margin)
    move, v = free_step(v)
    w = free_spin(w)
    if gap >= margin:
        return x + move, v, w
    speed = -dot(v, n)
    mu = mu if gap < 0.04*unit else 0
    # A slow ball only stops. Pushing it out of an overlap leaves it no faster.
    least = -max(gap, 0)/dt
    least_pace = -max(gap, 0.8*gap)/dt
    if e > 0 and speed > bounce_threshold and speed > gap/dt:
        least = e*speed
        least_pace = least
    pace, spin = steer(v, w, n, max(least_pace + speed, 0), mu, radius + gap)
    v, w = rebound(x, v, w, n, least, mu, radius + gap, 0)
    return x + pace*dt, v, w
''',
    SPHERE,
    {"bounce_threshold": 2.0, "contact_offset": 0.01, "angular_drag": 0.05, "max_spin": 50.0},
    margin=lambda settings: 2 * settings["contact_offset"],  # Both shapes have one.
    continuous="Collision Detection: Continuous",
    recordings=("physx",),
)


def _jolt(approach: str, arm: str, angular_drag: float, continuous: str, file: str) -> ContactRule:
    text = f'''{strike()}{REBOUND}{_CAPPED_SPIN}
def turned(point: vector, angle: spin):
    """By the series of sin and cos."""
    square = length(angle)**2
    swing = cross(angle, point)
    sine = 1 - square/6*(1 - square/20)
    return point + swing*sine + cross(angle, swing)*(0.5 - square/24)

def contact_step(x: vector, v: vector, w: spin):
    """A ball that would close the gap in this step bounces from where it is."""
    gap, n, e, mu = nearest(x, margin)
    move, v = free_step(v)
    w = free_spin(w)
    if gap >= margin:
        return x + move, v, w
    speed = -dot(v, n)
    least = -max(gap, 0)/dt
    if e > 0 and speed > bounce_threshold and speed > gap/dt:
        least = e * {approach}
    v, w = rebound(x, v, w, n, least, mu, {arm}, 0)
    w = capped(w, max_spin)
    # What overlap is left is measured at the point that touched, which turns.
    point = turned(n * -radius, w*dt)
    depth = -gap - radius - dot(v*dt + point, n)
    lever = length(cross(point, n))
    for _ in range(2):
        eased = 0.2 * clamp(depth - slop, 0, 0.2*unit)
        x += n * (eased / (1 + lever*lever/inertia))
        depth -= eased
    return x + v*dt, v, w
'''
    defaults = {"bounce_threshold": 1.0, "contact_offset": 0.02, "slop": 0.02}
    return ContactRule(
        text,
        SPHERE,
        defaults | {"angular_drag": angular_drag, "max_spin": 15 * math.pi},
        margin=lambda settings: settings["contact_offset"],
        continuous=continuous,
        recordings=(file,),
    )


# Jolt takes this step's gravity back out of the bounce, but cannot where Godot has applied it.
JOLT = _jolt("(speed + min(dot(g, n), 0)*dt)", "radius", 0.05, "EMotionQuality::LinearCast", "jolt")
GODOT_ON_JOLT = _jolt("speed", "radius + gap/2", 0.1, "continuous_cd", "godot4-jolt")
