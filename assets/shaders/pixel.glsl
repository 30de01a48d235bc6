// The start of each of the section's fragment shaders.
flat in vec4 handed[HANDED_ROWS];
#define passed handed
uniform bool reportCells;  // which half of the hits to write

// Bright light rolls off gently toward white; the root is close to the sRGB curve.
vec3 shown(vec3 light) {
    vec3 level = min(light * (1.0 / WHITE), 1.0);
    return sqrt(level * (2.0 - level));
}
