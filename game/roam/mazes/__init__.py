"""What a run knows of a maze: its map, hidden doors, keys and gates."""
