// `normal` is in the camera's axes, where z points away. `place` shades a flat side from corner to corner.
vec3 shade(vec3 colour, vec3 normal, vec2 place) {
    float key = dot(normal, LIGHT);
    float gloss = max(dot(normal, vec3(-0.26, 0.40, -0.88)), 0.0);
    gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss;
    float rim = 1.0 - abs(normal.z);
    float light = 0.8 + 0.26 * key + dot(place, vec2(-0.05, 0.09));
    return colour * light + 0.13 * gloss * gloss + rim * rim * rim * vec3(0.10, 0.12, 0.20);
}
