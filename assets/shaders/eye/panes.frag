uniform sampler2D retina;  // its rows lie along x, and the columns of all its layers along y
in vec2 inRetina;
flat in vec2 style;
out vec4 result;

void main() {
    vec4 texel = texture(retina, inRetina);
    result = texel * (style.x * clamp(12.0 * (texel.a - style.y) + 1.0, 0.0, 1.0));
}
