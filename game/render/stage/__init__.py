"""Solid things: puzzle stages, maps and the lab's shapes."""
