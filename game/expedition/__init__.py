"""The expedition: a journey through the land, to six regions and a summit."""
