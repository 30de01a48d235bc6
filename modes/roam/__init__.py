"""Free roam: first person in a 4D block world."""
