"""Functions that several contact rules start with."""

from sandbox.engines import steps


def strike(name: str = "strike", slip_taken: str = "slip") -> str:
    """The push passes through the centre, so it and the friction need no iterating."""
    return f'''
def {name}(v: vector, w: spin, n: vector, push: number, mu: number, arm: number):
    """Pushes the ball along n. Friction stops its slip, as far as mu allows."""
    slip = v + cross(w, n * -arm)
    slip -= n * dot(slip, n)
    grip = limit({slip_taken} / -(1 + arm*arm/inertia), mu*push)
    return v + n*push + grip, w + cross(n * -arm, grip) / inertia
'''


REBOUND = '''
def rebound(x: vector, v: vector, w: spin, n: vector, least: number,
            mu: number, arm: number, part: number):
    """Raises the speed away from the solid to `least`, if it is lower."""
    push = least - dot(v, n)
    if push > 0:
        touched(x, n, -dot(v, n), part)
        v, w = strike(v, w, n, push, mu, arm)
    return v, w
'''

CAPPED = """
def capped(w: spin, most: number):
    return w * (most / max(length(w), most))
"""

STEADY_SPIN = """
def free_spin(w: spin):
    return w
"""

PULL = f'''
def pull(v: vector):
    """Gravity, force and quadratic drag."""{steps.QUADRATIC_DRAG_IN_WIND}    return g
'''
