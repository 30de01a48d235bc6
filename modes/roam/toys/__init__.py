"""The toy box: scenes of rigid bodies, and the shelf."""
