"""The ground view: the space x, z, w at one height, drawn from outside as an ordinary 3D model."""
