"""Shaders, levels and fonts, read through importlib.resources."""
