"""Flies balls in the real engines, and writes the recordings in assets. See README.md."""
