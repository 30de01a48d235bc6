"""The ground view as the player has it: what it follows, how it orbits, and its labels."""
