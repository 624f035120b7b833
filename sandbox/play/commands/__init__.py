"""What the player can ask of the workbench. A refusal raises ValueError, in their words."""
