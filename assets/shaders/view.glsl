// What game/render/section/uniforms.py packs into `view`, by name. OpenGL 3.2 promises room for 15 rows.
// The vertex shader hands them on: software OpenGL reads a flat input far faster than a uniform.
#define rightward passed[0]  // one pixel's worth, at a distance of 1
#define upward passed[1]
#define forward passed[2]
#define eye passed[3]
#define homeCorner passed[4]  // in the world
#define strides passed[5]
#define halfSize passed[6].xy  // of the picture, in pixels
#define torch passed[6].z
#define inking passed[6].w  // above 1, how wide lines are; below it, how dark
#define homeIndex (int(passed[7].x) << 16 | int(passed[7].y))  // in two halves that a float holds exactly
#define quality int(passed[7].z)
#define headStart passed[7].w  // how far ahead the survey found only air
#define gridLow passed[8]
#define gridHigh passed[9]
#define ambient passed[10].x
#define daylight passed[10].y  // 1 under an open sky, 0 in a closed or dark world
#define orbCount int(passed[10].z)
#define spotCount int(passed[10].w)
#define haloAt(n) passed[11 + 2 * n]
#define haloColour(n) passed[12 + 2 * n].rgb

// The ray through a point of the picture, counted in pixels from its middle. It goes 1 ahead.
#define wayThrough(at) (forward + (at).x * rightward + (at).y * upward)

// A tile's lower left corner. The last row and column overlap their neighbours, so that every tile is whole.
#define cornerOf(tile) min(vec2(tile) * TILE - halfSize, halfSize - TILE)
