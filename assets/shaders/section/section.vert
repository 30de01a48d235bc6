// One triangle that covers the picture, so that section.frag runs for every pixel.
uniform int drawMask;  // 0 draws nothing, which is enough to make a driver finish compiling

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
    if (drawMask == 0) gl_Position.x = 4.0;
}
