"""Axes, planes, rotations and frames in four dimensions."""
