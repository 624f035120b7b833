"""The reference shot, which was also recorded from every real engine in assets/traces."""

from sandbox.engines.physics import Physics
from sandbox.scenes.scene import Scene

REFERENCE = Scene(
    title="The reference shot",
    physics=Physics("unity", dt=0.02, gravity=(0, -9.80665), drag=1.0),
    speed=10.0,
    angle=30.0,
)
