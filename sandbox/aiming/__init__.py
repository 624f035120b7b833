"""Firing solutions. docs/aiming.md explains the methods; `by_speed` is the way in."""
