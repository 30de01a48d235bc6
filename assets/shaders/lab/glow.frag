// A pool of light behind a shape, which fades to the colour of the page.
in vec2 place;
out vec4 result;

void main() {
    float near = max(1.0 - dot(place, place), 0.0);
    result = vec4(vec3(0.045, 0.05, 0.085) + near * near * vec3(0.075, 0.085, 0.16), 1.0);
}
