// What game/render/section/uniforms.py packs into the rest of `view`, by name.
#define homeCorner VIEW[4]  // in the world
#define strides VIEW[5]
#define halfSize VIEW[6].xy  // of the picture, in pixels
#define torch VIEW[6].z
#define lineWeight VIEW[6].w  // above 1, how wide lines are; below it, how dark
#define homeIndex (int(VIEW[7].x) << 16 | int(VIEW[7].y))  // in two halves that a float holds exactly
#define quality int(VIEW[7].z)
#define startDepth VIEW[7].w  // how far ahead there is known to be only air
#define gridLow VIEW[8]
#define gridHigh VIEW[9]
#define ambient VIEW[10].x
#define daylight VIEW[10].y  // 1 under an open sky, 0 in a closed or dark world
#define orbCount int(VIEW[10].z)
#define spotCount int(VIEW[10].w)
#define haloAt(n) VIEW[11 + 2 * n]
#define haloColour(n) VIEW[12 + 2 * n].rgb
