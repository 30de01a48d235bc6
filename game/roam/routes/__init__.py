"""Finding a route to the goal, and following it."""
