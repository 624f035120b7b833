"""Firing solutions. docs/aiming-method.md has the derivations.

Each way to aim at a target is a file here. It poses a `problem`; runs the closed form backwards
where that holds (`closed`); and otherwise searches real flights (`flown`), or for many targets,
one fan of them (`fan`). `reach` and `iterative` have methods of their own.
"""
