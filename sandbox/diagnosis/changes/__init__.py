"""The ways in which a belief can be wrong."""
