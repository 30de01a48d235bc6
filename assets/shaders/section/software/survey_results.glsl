// What the survey hands on for each tile, in five texels:
//   0  the code below; the gap to the last plane, or a mixed tile's start depth; the gap to the first plane
//      that is opaque or a mirror; and the tint on all that glows there
//   1  the eye, as the mirrors have moved it
//   2  the gaps to up to four panes of glass, then zeros
//   3  the light at each corner, which the surface's colour multiplies
//   4  the light at each corner that is added
// A gap is the distance from the eye to a plane along that plane's axis. No mirror changes it.

// A tile's lower left corner. The last row and column overlap their neighbours, so that every tile is whole.
#define cornerOf(tile) min(vec2(tile) * TILE - halfSize, halfSize - TILE)

// llvmpipe gives each square of BIN pixels to one thread, so patches of tiles lie that far apart, to use them all.
ivec2 texelOf(ivec2 tile) { return tile / PATCH * BIN + tile % PATCH; }
ivec2 tileOf(ivec2 texel) { return texel / BIN * PATCH + texel % BIN; }

struct TileCode {
    int tileClass;       // see TileClass in game/render/section/software/shaders.py
    int lastAxis, firstAxis;
    int flips;      // a bit for each axis that the mirrors have reversed
    int paneAxes;   // two bits for each pane
};

// A float holds 24 bits exactly.
float packCode(TileCode code) {
    return float(code.tileClass | code.lastAxis << 3 | code.firstAxis << 5 | code.flips << 7 | code.paneAxes << 11);
}

TileCode unpackCode(float bits) {
    int n = int(bits);
    return TileCode(n & 7, n >> 3 & 3, n >> 5 & 3, n >> 7 & 15, n >> 11 & 255);
}

const float MAX_LIGHT = 3.0;

// A byte for the root of each channel, so that the steps look even.
float packLight(vec3 light, float brightest) {
    return dot(round(255.0 * sqrt(clamp(light / brightest, 0.0, 1.0))), vec3(1, 256, 65536));
}

vec3 unpackLight(float bits, float brightest) {
    vec3 root = vec3(ivec3(int(bits)) >> ivec3(0, 8, 16) & 255) / 255.0;
    return brightest * root * root;
}

vec4 axisNumber(int axis) { return vec4(equal(ivec4(axis), ivec4(0, 1, 2, 3))); }
vec4 signsOf(int flips) { return vec4(1 - 2 * (ivec4(flips) >> ivec4(0, 1, 2, 3) & 1)); }
