"""Aiming where a closed form holds: run it backwards. Start at `inversion`."""
