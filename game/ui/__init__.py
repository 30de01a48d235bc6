"""The theme and the widgets, drawn anew each frame in one batch."""
