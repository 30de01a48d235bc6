// Water in the section. Its top reflects, and clear water tints what is seen through it.
struct Wading {
    float span;       // of the ray within clear water
    float toSurface;  // how far from the eye it came down onto water, or 0
};

bool reflectsScene(uint material, vec4 normal) {
    return WATER == 1 && hasAny(material, IS_LIQUID) && normal.y == 1.0 && quality != LOW;
}

#if WATER
// `colour` lies beyond the clear water that a ray has crossed.
vec3 seenThroughWater(vec3 colour, Wading wading, vec4 direction) {
    vec3 light = mix(vec3(0.3 + ambient), skyLight + 0.8 * directLight, daylight);
    float depth = wading.span * (wading.toSurface > 0.0 ? 0.35 + 0.65 * abs(direction.y) : 0.6);
    return wading.span > 0.0 ? throughWater(colour, depth, light) : colour;
}

struct Reflection {
    vec4 direction;
    vec2 skyShift;  // how many pixels the ripples move it
    float share;
};

// The ripples tilt a reflection only within the section, and calm with distance.
Reflection reflectionAt(vec4 point, vec4 direction, float path) {
    vec2 ripples = rippleSlope(point.xzw + homeCorner.xzw) / (1.0 + 0.045 * path);
    vec2 shift = ripples * vec2(0.006, 0.035 * direction.y) / length(upward);
    vec4 tilted = direction + shift.x * rightward;
    tilted.y = abs(direction.y) * (1.0 + 0.035 * ripples.y);
    return Reflection(normalize(tilted), shift, waterReflectance(clamp(0.018 * ripples.y - direction.y, 0.0, 1.0)));
}
#endif
