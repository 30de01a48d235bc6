"""Free roam's rules and state: the player, the live things, guidance, chambers and building."""
