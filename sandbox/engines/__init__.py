"""What each engine does in a step, and the settings of a flight."""
