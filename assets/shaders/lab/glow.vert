in vec4 p3d_Vertex;
out vec2 place;

void main() {
    place = p3d_Vertex.xy;
    gl_Position = vec4(place, 0.99999, 1.0);
}
