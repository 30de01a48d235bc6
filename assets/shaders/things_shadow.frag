in vec4 local, above;
in vec3 onFloor;
flat in vec4 halves;

float beyond(vec4 at) {
    vec4 past = abs(at) - halves;
    return length(max(past, 0.0)) + min(most(past), 0.0) - setting.x;
}

void main() {
    // Dark where the piece nearly touches the floor, and dim wherever it hangs over it.
    float contact = clamp(1.0 - 1.25 * beyond(local), 0.0, 1.0);
    float cover = 1.0 - smoothstep(-0.7, 0.8, beyond(above));
    float light = (1.0 - 0.5 * contact * contact * contact) * (1.0 - 0.36 * cover * setting.z);
    result = vec4(0.01, 0.01, 0.04, most(abs(onFloor.xyzz)) < 1.0 ? (1.0 - light) * setting.y : 0.0);
}
