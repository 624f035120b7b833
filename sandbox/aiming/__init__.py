"""Firing solutions. docs/aiming-method.md has the derivations.

Each way to aim is a file here, and each goes the same way. It poses a `problem`; runs the closed
form backwards where that holds (`closed`); and otherwise searches real flights (`flown`), or for
many targets, one fan of them (`fan`).
"""
