in vec4 local, above;
in vec3 onFloor;
flat in vec4 halfSizes;

float signedDistance(vec4 at) {
    vec4 past = abs(at) - halfSizes;
    return length(max(past, 0.0)) + min(maxComponent(past), 0.0) - parameters.x;
}

void main() {
    // Dark where the piece nearly touches the floor, and dim wherever it hangs over it.
    float contact = clamp(1.0 - 1.25 * signedDistance(local), 0.0, 1.0);
    float cover = 1.0 - smoothstep(-0.7, 0.8, signedDistance(above));
    float light = (1.0 - 0.5 * contact * contact * contact) * (1.0 - 0.36 * cover * parameters.z);
    result = vec4(0.01, 0.01, 0.04, maxComponent(abs(onFloor.xyzz)) < 1.0 ? (1.0 - light) * parameters.y : 0.0);
}
