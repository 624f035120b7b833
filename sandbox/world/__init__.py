"""The simulation. Points and vectors are complex numbers, x + y·i, in the scene's own units.

A `Ball` steps by its engine's rules, and its `Surroundings` ask pymunk what is near.
`World` is the loop around the balls, the crates and the targets. `bounces` predicts: it skips a
ball's free flight by the closed form. Nothing that moves a fired ball reads a prediction.
"""
