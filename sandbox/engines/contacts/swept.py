"""Rules that follow the ball's whole path, so that it never sinks in or passes through."""

from sandbox.engines.contacts.parts import REBOUND, STEADY_SPIN, strike
from sandbox.engines.contacts.rule import ContactRule

EXACT = ContactRule(f'''{strike()}{REBOUND}{STEADY_SPIN}
def contact_step(x: vector, v: vector, w: spin):
    """The ideal bounce: at the very surface, then the rest of the step."""
    move, next_v = free_step(v)
    done = 0
    for _ in range(32):
        part, n, e, mu = sweep(x, move, radius)
        if part >= 1:
            return x + move, next_v, w
        x += move*part
        done += (1 - done)*part
        # An engine's velocity leads or trails its position by up to half a
        # step. A bounce that ignored that would gain or lose height.
        fall, gain = free_step(n * 1e-12)
        lead = fall/dt - gain/2
        v += (next_v - v)*part + lead
        v, w = rebound(x, v, w, n, -e*min(dot(v, n), 0), mu, radius, done)
        v -= lead
        move, next_v = free_step(v)
        move = (move - gain*(done*dt)) * (1 - done)
        move -= n * min(dot(move, n), 0)
        next_v = v + (next_v - v)*(1 - done)
    # It is wedged, and loses the rest of the step.
    touched(x, n, 0, 1)
    return x, v, w
''')

UNREAL_PROJECTILE = ContactRule(f'''{STEADY_SPIN}
def contact_step(x: vector, v: vector, w: spin):
    """Bounces with the velocity at the moment of the hit, then flies on."""
    move, next_v = free_step(v)
    done = 0
    for _ in range(8):
        part, n, e, mu = sweep(x, move, radius)
        if part >= 1:
            return x + move, next_v, w
        x += move*part
        done += (1 - done)*part
        v += (next_v - v)*part
        speed = -dot(v, n)
        if speed > 0:
            touched(x, n, speed, done)
            # Friction is the share of the speed along the surface that is lost.
            v = speed_limit((v + n*speed) * clamp(1 - mu, 0, 1) + n*(e*speed))
        move, next_v = free_step(v)
        next_v = v + (next_v - v)*(1 - done)
        move = (v + next_v) * ((1 - done)*dt/2)
        move -= n * min(dot(move, n), 0)
    # It is wedged, and loses the rest of the step.
    touched(x, n, 0, 1)
    return x, v, w
''')
