"""The panel, the dock and the cards that surround the field."""
