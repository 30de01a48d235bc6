"""Playing mazes: the activity, the map, and how halls look."""
