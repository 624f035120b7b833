"""The window, in pygame. `app` has the main loop, `view` draws the field and `ui` the rest."""
