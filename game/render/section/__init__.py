"""The raycast view of a section, with all that exists only to feed it."""
