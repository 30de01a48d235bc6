"""Rigid bodies in four dimensions. `warmup` and `playback` can be imported without numba."""
