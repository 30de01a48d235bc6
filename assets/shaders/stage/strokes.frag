flat in vec4 colour;
flat in vec2 widths;
in float across;
out vec4 result;

void main() {
    vec2 cover = clamp(widths + 0.5 - abs(across), 0.0, 1.0);
    float opacity = mix(0.75 * cover.y, 1.0, cover.x) - 0.75 * cover.x * (1.0 - cover.x) * float(widths.x == widths.y);
    result = vec4(colour.rgb * mix(0.12, 1.0, cover.x / max(opacity, 1e-3)), colour.a * opacity);
}
