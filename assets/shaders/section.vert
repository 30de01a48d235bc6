// One triangle that covers the viewport. It hands on the values that every pixel needs, as software OpenGL
// reads a flat input several times as fast as a uniform.
uniform vec4 view[VIEW_ROWS];
flat out vec4 passed[VIEW_ROWS];

void main() {
    passed = view;
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
}
