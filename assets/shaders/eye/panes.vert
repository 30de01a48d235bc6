// A pane that shows one layer of the retina. Each corner has two texels: its place; and then where in the
// retina it is, the pane's strength, and the least opacity that it shows.
uniform samplerBuffer rows;
in vec4 p3d_Vertex;

out vec2 inRetina;
flat out vec2 style;

void main() {
    int first = 8 * gl_InstanceID + 2 * int(p3d_Vertex.x > 0.0) + 4 * int(p3d_Vertex.y > 0.0);
    gl_Position = texelFetch(rows, first);
    vec4 numbers = texelFetch(rows, first + 1);
    inRetina = numbers.xy;
    style = numbers.zw;
}
