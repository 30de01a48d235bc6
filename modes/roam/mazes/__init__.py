"""Playing mazes, alone or against a replay's ghost."""
