"""Aiming at many targets with no closed form: by one fan of flights. Start at `many`."""
