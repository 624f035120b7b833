"""Aiming at one target with no closed form: by real flights. Start at `search`."""
