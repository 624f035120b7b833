"""The window, in pygame. `app` has the main loop, `session` the state, and `view` the drawing."""
