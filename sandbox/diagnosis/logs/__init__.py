"""Reads a projectile's positions out of whatever a game or a spreadsheet wrote."""
