"""What each engine does in a step near a solid, written once, for a ball in 2D or in 3D.

Read `rule` first. Then `swept` has the ideal bounce and Unreal's, `overlapping` the engines that
answer an overlap, `speculative` those that look a little ahead, and `box2d` that family.

In every text, `gap` is the distance from the ball's surface to a solid, below 0 where they overlap.
`n` is the normal out of the solid, `e` the pair's restitution and `mu` its friction. Impulses are
per unit of mass, so they are speeds.
"""
