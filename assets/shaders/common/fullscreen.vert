// One triangle that covers the viewport. `screen` runs from -1 to 1 across it.
out vec2 screen;

void main() {
    screen = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
    gl_Position = vec4(screen, 0, 1);
}
