"""The 4D eye: the solid picture that a four-dimensional creature would have."""
