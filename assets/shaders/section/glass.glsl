// How glass and mirrors look: a sheen and a tint on both, seams between panes, and a frame round a mirror.
const float SEAM_STRENGTH = 0.55;
const float FRAME_WIDTH = 0.14;
const vec3 BRASS = vec3(0.85, 0.56, 0.2);

// These have no baked light of their own.
float roomLight() { return 0.12 + 4.0 * ambient; }

// The share of light that the surface itself gives, for four cosines of the angle to its normal.
vec4 fresnelOf(uint material, vec4 facing) {
    vec4 grazing = (1.0 - facing) * (1.0 - facing);
    return (hasAny(material, IS_MIRROR) ? 0.05 : 0.04) + 0.35 * grazing * grazing;
}

struct Seams {
    float cover;
    float strength;  // of the next pane's: each is fainter than the last
};

void addSeam(inout Seams seams, float edge) {
    seams.cover += (1.0 - seams.cover) * seams.strength * edge;
    seams.strength *= 0.8;
}

// A grey that shows against the sky and the dark alike.
vec3 withSeams(vec3 colour, float cover) { return mix(colour, vec3(0.33, 0.36, 0.38) * roomLight(), cover); }

// Along each axis, in step with how much of that axis lies in the section, so that the frame keeps its width.
vec4 frameWidths() {
    return FRAME_WIDTH * sqrt((rightward * rightward + upward * upward) / dot(upward, upward) + forward * forward);
}

// Whether a point on a mirror block is so near the mirror's end that the frame covers it.
bool onFrame(Surface mirror, vec4 point) {
    vec4 inCell = clamp(point - mirror.cell, 0.0, 1.0) - 0.5;
    vec4 near = vec4(lessThan(0.5 - abs(inCell), frameWidths())) * (1.0 - abs(mirror.normal));
    uint word = wordAt(cells, indexOf(mirror.cell + near * sign(inCell), strides));
    return word < OCCUPIED || materialOf(word) != mirror.material;
}
