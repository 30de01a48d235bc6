"""A puzzle's stage in its three pictures, the slice, the map and the globe, as Ursina scenes."""
