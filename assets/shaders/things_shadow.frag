in vec4 point;
in vec4 local, above;
flat in vec4 style, halves;
flat in vec2 soft;

float beyond(vec4 at) {
    vec4 past = abs(at) - halves;
    return (length(max(past, 0.0)) + min(most(past), 0.0) - style.y) / soft.x;
}

void main() {
    // Dark where the piece nearly touches the floor, and dim wherever it hangs over it.
    float contact = clamp(1.0 - beyond(local), 0.0, 1.0), cover = 1.0 - smoothstep(-0.7, 0.8, beyond(above));
    float light = (1.0 - 0.5 * contact * contact * contact) * (1.0 - 0.36 * cover * soft.y);
    bool floored = style.w == 0.0 || among(SOLID_KINDS, kindAt(floor(point - vec4(0, 0.1, 0, 0))));
    result = vec4(0.01, 0.01, 0.04, floored ? (1.0 - light) * style.z : 0.0);
}
