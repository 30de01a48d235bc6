"""Free roam's rules and state: the player, the live things, guidance, lessons and building."""
