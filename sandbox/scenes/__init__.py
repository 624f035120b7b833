"""A scene as an immutable document, and its file."""
