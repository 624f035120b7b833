"""Tries one change against a track, from `trial`."""
