"""Playing an expedition: its screen, its sounds, its journal and its saving."""
