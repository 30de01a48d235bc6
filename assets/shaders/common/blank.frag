// The least that a frame can cost, for the benchmark.
in vec2 screen;
out vec4 result;

void main() {
    result = vec4(screen * 0.5 + 0.5, 0.5, 1);
}
