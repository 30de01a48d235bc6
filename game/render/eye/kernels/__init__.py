"""Compiled code that fills the retina, a layer at a time."""
