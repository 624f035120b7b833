"""What a player can do, and the state of play. Nothing here imports pygame."""
