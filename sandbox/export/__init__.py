"""The line and the aim, as code for the user's game."""
