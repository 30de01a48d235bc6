// Water: ripples, the colour of its depth, and how much it reflects. Needs daylight.glsl.

// Close to a sine of `turns` whole turns, and far cheaper.
vec4 waves(vec4 turns) {
    vec4 part = fract(turns) - 0.5;
    return part * (8.0 - 16.0 * abs(part));
}

// The slope of the surface, two ways. `place` is x, z and w, and may be off by any multiple of 256 cells.
vec2 rippleSlope(vec3 place) {
    vec4 turns = vec4(dot(place, vec3(83, 31, 47)), dot(place, vec3(-41, 101, 29)), dot(place, vec3(139, -97, 61)),
                      dot(place, vec3(59, 197, -107))) + waterSeconds * vec4(61, 83, -101, 127);
    vec4 heights = waves(turns / 256.0);
    return vec2(heights.x + 0.7 * heights.z - 0.4 * heights.y, heights.y + 0.7 * heights.w + 0.4 * heights.x);
}

// What is left of a colour after `path` cells of water, with the water's own. `light` is what falls on it.
vec3 throughWater(vec3 colour, float path, vec3 light) {
    vec3 loss = 1.0 + path * vec3(0.17, 0.05, 0.045), share = vec3(0.7, 0.93, 0.95) / (loss * loss * loss);
    return colour * share + light * vec3(0.004, 0.085, 0.17) * (1.0 - share.g);
}

// The share that is reflected, by Schlick's rule with a stronger floor. `facing` is the cosine to the normal.
float waterReflectance(float facing) {
    float grazing = 1.0 - facing, squared = grazing * grazing;
    return 0.05 + 0.62 * squared * squared;
}
