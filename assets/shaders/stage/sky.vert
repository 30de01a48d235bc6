// A mesh that covers the screen between two heights.
uniform sampler2D painting;
uniform vec2 heights;
in vec4 p3d_Vertex;
out vec2 uv;
out vec3 air;

void main() {
    uv = 0.5 + 0.5 * p3d_Vertex.xy;
    uv.y = mix(heights.x, heights.y, uv.y);
#if AIR
    air = textureLod(painting, uv, 0.0).rgb;
#endif
    gl_Position = vec4(2.0 * uv - 1.0, 0, 1);
}
