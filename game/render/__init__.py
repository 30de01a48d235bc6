"""Drawing with shaders: the 4D section and instanced blocks."""
