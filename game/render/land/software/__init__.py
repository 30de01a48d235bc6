"""What exists only to make the land quick on software OpenGL. It is tested against the plain raycaster."""
