"""The player's scenes, their undo history, and what is kept between runs."""
