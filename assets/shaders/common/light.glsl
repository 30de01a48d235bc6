// How a surface is lit and shown. The section and the things in it gather their lights in different ways,
// and both hand them to `illumination`.
const vec3 GLOOM = vec3(0.012, 0.014, 0.03);  // the haze where there is no sky

// A cell's baked light: the roots of red, green and blue up to 255, and the thirds of the sun that shapes leave it.
vec4 unpackBaked(uint word) { return vec4(ivec4((uvec4(word) >> uvec4(0, 8, 16, 30)) & 255u)); }

// A bit for each sixth of the cell that no block hides from the sun.
uint litPrisms(uint word) { return word >> 24 & 63u; }

// The light that comes from all round.
vec3 fillLight(float ambientLevel, vec3 roots) {
    return ambientLevel * vec3(0.95, 1, 1.15) + roots * roots * (BRIGHTEST / 65025.0);
}

float torchFalloff(float path) { return 1.0 / (1.0 + 0.1 * path * path); }
float spotFalloff(float span) { return max(1.0 - span / SPOT_REACH, 0.0) / (1.0 + 0.12 * span * span); }

// The light that falls on a surface. `facing` is the cosine between its normal and the line of sight, and
// `bias` is how much more of the fill a surface with that normal gets. `direct` is the sun's and spotlights'.
vec3 illumination(vec3 fill, float bias, float torchLevel, vec3 direct, float facing) {
    vec3 light = fill * (0.8 + 0.2 * facing + bias);
    light += torchLevel * vec3(1.0, 0.8, 0.55) * (0.3 + 0.7 * facing);
    light += direct;
    // As the eye does, let in less where there is more, so that sunlight and lamps together keep their colours.
    return light * (1.22 / (1.0 + 0.3 * light.g));
}

// The share of a colour that is lost to the haze. `day` is 1 under an open sky, and otherwise 0.
float hazeOver(float path, float day) { return min(path * mix(0.011, 0.00003 * path, day), 0.7); }

// From linear light to the screen. Bright light rolls off gently toward white; the root is close to sRGB.
vec3 toneMap(vec3 light) {
    vec3 level = clamp(light * (1.0 / WHITE), 0.0, 1.0);
    return sqrt(level * (2.0 - level));
}

// The colour of a surface is a blend of those of the hyperfaces, by the squares of its normal's parts.
// `minus` and `plus` have a code for each axis: a byte for the root of each channel.
vec3 colourFacing(vec4 normal, vec4 minus, vec4 plus) {
    ivec4 codes = ivec4(mix(minus, plus, greaterThan(normal, vec4(0))));
    vec4 red = vec4(codes >> 16) * normal, green = vec4(codes >> 8 & 255) * normal, blue = vec4(codes & 255) * normal;
    return vec3(dot(red, red), dot(green, green), dot(blue, blue)) * (1.0 / 65025.0);
}
