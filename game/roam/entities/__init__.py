"""The kinds of entity, a file for each. Scene files can name those that subclass `PlacedEntity`."""
