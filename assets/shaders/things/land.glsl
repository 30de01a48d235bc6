// The land's blocks and light, as things read them. Places count from the home column.
uniform usamplerBuffer materials;

const int SUN_STEPS = 20;

uint materialAt(vec4 cell) { return texelFetch(materials, blockAt(ivec4(cell), 0)).r; }

// The skylight and the lamp light round a point. Alpha is the share of the sky.
vec4 landFill(vec4 point) {
    vec4 corner = floor(point - 0.5), part = point - 0.5 - corner, taken = vec4(0);
    float weights = 1e-4, previous = 1.0, sky = 1e-4 * skyShare(columnAt(ivec3(floor(point.xzw)), 0), int(point.y));
    vec3 lamps = vec3(0);
    // Of the sixteen cells, only the five corners of the 5-cell that holds the point. Solid ones are left out.
    for (int n = 0; n < 5; n++) {
        float next = maxComponent(part * (1.0 - taken));
        ivec4 cell = ivec4(corner + taken);
        uint word = columnAt(cell.xzw, 0);
        int block = blockIn(word, cell.y), lamp = blockAt(cell, LIGHT);
        float weight = isOpaque(block) ? 0.0 : previous - next, level = lampLevel(lamp);
        sky += weight * skyShare(word, cell.y);
        lamps += lampColour(lamp >> LAMP_HUE_SHIFT) * (weight * level * level * (0.5 + level));
        weights += weight;
        taken = max(taken, step(next, part * (1.0 - taken)));
        previous = next;
    }
    sky /= weights;
    vec3 fromSky = (skylight + 0.12 * sunlight) * sky;
    vec3 carried = 0.75 * carriedLight(0.0, sky, lamps.g / weights, dot(point - eye, point - eye));
    return vec4(2.0 * GLOOM + carried + fromSky + lamps / weights * max(1.15 - fromSky.g - 0.5 * sky * sunlight.g, 0.15), sky);
}

// 1 where no block lies toward the sun.
float sunShare(vec4 point) {
    float share = 1.0;
    for (int n = 1; n <= SUN_STEPS && share > 0.0; n++) {
        int block = blockAt(ivec4(floor(point + 0.8 * float(n) * vec4(SHADOW_STEP))), 0);
        share = isOpaque(block) ? 0.0 : 1.0;
    }
    return share;
}

// The land writes no depth for water, so what lies in it is tinted here. `offset` runs from the eye to it.
void seenThroughWater(vec4 offset, inout vec3 share, inout vec3 veil, inout float opacity) {
    vec4 point = eye + offset;
    uint word = columnAt(ivec3(floor(point.xzw)), 0);
    int surface = int(floor(point.y));
    for (int block = blockIn(word, surface); isWater(block); block = blockIn(word, surface)) surface++;
    float depth = float(surface) - point.y, path = length(offset);
    if (depth <= 0.0) return;
    float facing = abs(offset.y) / path;
    bool fromAbove = eye.y > float(surface);
    path = fromAbove ? min(depth / max(facing, 0.05), path) * (0.35 + 0.65 * facing) : 0.6 * path;
    vec3 light = skyShare(word, surface) * (skylight + 0.8 * sunlight);
    // It is drawn over the water's own picture, whose ripples and reflections show through it.
    veil = throughWater(veil, path, light);
    share = throughWater(share, path, vec3(0));
    opacity = fromAbove ? 0.95 - 0.8 * waterReflectance(facing) : 1.0;
}
