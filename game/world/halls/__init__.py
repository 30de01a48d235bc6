"""The halls style of maze: furnished rooms, arches, keys, locks and gems."""
