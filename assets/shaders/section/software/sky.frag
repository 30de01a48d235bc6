// The clouds, at a fraction of the picture's size.
in vec4 towardSky;
out vec4 result;

void main() {
    result = vec4(sqrt(max(softSky(normalize(towardSky)), 0.0) / WHITE), 1);
}
