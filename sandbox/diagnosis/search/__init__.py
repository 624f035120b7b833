"""Finds the smallest change to a belief that explains a log, or with no belief, the presets."""
