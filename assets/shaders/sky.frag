in vec3 colour;
out vec4 result;

void main() {
    // Half a level of fine noise hides the bands in so gentle a gradient.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    result = vec4(colour + grain / 255.0, 1);
}
