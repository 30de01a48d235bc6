"""Playing mazes, and watching their replays."""
