"""Draws the field. Nothing here changes the session."""
