in vec2 screen;
out vec4 result;

void main() {
    result = vec4(mix(vec3(0.11, 0.12, 0.27), vec3(0.03, 0.035, 0.08), min(0.7 * dot(screen, screen), 1.0)), 1);
}
