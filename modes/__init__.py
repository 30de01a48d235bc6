"""Every way into the game."""
