"""All that exists only to make software OpenGL fast. The rest of the game sees it as a `Backend`."""
