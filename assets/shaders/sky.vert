// One triangle that covers the screen, shaded from the horizon's colour up to the zenith's.
uniform vec3 zenith;
uniform vec3 horizon;

out vec3 colour;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    colour = mix(horizon, zenith, corner.y);
    gl_Position = vec4(corner * 2.0 - 1.0, 0, 1);
}
