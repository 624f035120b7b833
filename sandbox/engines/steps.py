"""Each engine's fixed step, written once, in the order that the engine runs it.

These are texts such as a user can type. `x` is the position, `v` the velocity and `g` gravity plus
any force over mass. `speed_limit` shortens a velocity that is over the engine's limit, and
{substeps} is replaced by their count. The closed form, the simulation, the step that the window
shows and the exported code are all read off these lines, by `rules`.
"""

PHYSX = """
    v = (v + g*dt) * max(0, 1 - drag*dt)
    v = speed_limit(v)
    x += v*dt
"""

BOX2D_2 = """
    v = (v + g*dt) / (1 + drag*dt)
    v = speed_limit(v)
    x += v*dt
"""

BOX2D_3 = """
    h = dt / {substeps}
    for _ in range({substeps}):
        v = v / (1 + drag*h) + g*h
        v = speed_limit(v)
        x += v*h
"""

RAPIER = """
    h = dt / {substeps}
    for _ in range({substeps}):
        v += g*h
        v = speed_limit(v)
        x += v*h
    v /= 1 + drag*dt
"""

HAVOK = """
    h = dt / {substeps}
    for _ in range({substeps}):
        v += g*h
        v = speed_limit(v)
        x += v*h
    v *= max(0, 1 - drag*dt)
"""

GODOT = """
    v = v * max(0, 1 - drag*dt) + g*dt
    v = speed_limit(v)
    x += v*dt
"""

# Jolt limits the launch too, though the node shows the velocity that it was given until it steps.
GODOT_ON_JOLT = f"""
    v = speed_limit(v){GODOT}"""

BULLET = """
    v = v * pow(1 - drag, dt) + g*dt
    v = speed_limit(v)
    x += v*dt
"""

# Also Minecraft's arrow.
CHIPMUNK = """
    v = speed_limit(v)
    x += v*dt
    v = v * pow(drag, dt) + g*dt
"""

MATTER = """
    v = v * (1 - drag*60*dt) + g*dt
    v = speed_limit(v)
    x += v*dt
"""

# The same, with time counted in Matter's frames of 1/60 s.
MATTER_FRAMES = """
    v = v * (1 - drag*dt) + g*dt
    v = speed_limit(v)
    x += v*dt
"""

PHASER = """
    v += g*dt
    if drag > 0:
        v.x = v.x - sign(v.x)*drag*dt if abs(v.x) > drag*dt - 0.01 else 0
    if drag_y > 0:
        v.y = v.y - sign(v.y)*drag_y*dt if abs(v.y) > drag_y*dt - 0.01 else 0
    v = speed_limit(v)
    x += v*dt
"""

PHASER_DAMPING = """
    v += g*dt
    if drag > 0:
        v.x *= pow(drag, dt)
    if drag_y > 0:
        v.y *= pow(drag_y, dt)
    v = speed_limit(v)
    x += v*dt
"""

# The mean of the two velocities: the exact parabola, at any frame rate.
UNREAL_PROJECTILE = """
    before = v
    v += g*dt
    v = speed_limit(v)
    x += (before + v) * (dt/2)
"""

MINECRAFT_THROWN = """
    v = (v + g*dt) * pow(drag, dt)
    v = speed_limit(v)
    x += v*dt
"""

ROBLOX = """
    v += g*dt
    v = speed_limit(v)
    x += v*dt
"""

# What a game script adds before the engine's step. At the cap, one step's drag stops the body dead
# in the air; beyond it, the drag would fling the body back.
QUADRATIC_DRAG = """
    g -= v * min(quadratic_drag * length(v), 1/dt)
"""

QUADRATIC_DRAG_IN_WIND = """
    airspeed = v - wind
    g -= airspeed * min(quadratic_drag * length(airspeed), 1/dt)
"""
