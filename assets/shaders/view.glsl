// What game/render/sight.py packs into `view`, by name. OpenGL 3.2 promises room for 15 rows.
flat in vec4 passed[VIEW_ROWS];

#define rightward passed[0]  // one pixel's worth, at a distance of 1
#define upward passed[1]
#define forward passed[2]
#define eye passed[3]
#define homeCorner passed[4]  // in the world
#define strides passed[5]
#define halfSize passed[6].xy  // of the picture, in pixels
#define torch passed[6].z
#define inking passed[6].w  // above 1, how wide lines are; below it, how dark
// The home cell's index and word, each in two halves that a float holds exactly.
#define homeIndex (int(passed[7].x) << 16 | int(passed[7].y))
#define homeWord uint(int(passed[7].z) << 16 | int(passed[7].w))
#define gridLow passed[8]
#define gridHigh passed[9]
#define ambient passed[10].x
#define daylight passed[10].y  // 1 under an open sky, 0 in a closed or dark world
#define haloAt(n) passed[11 + 2 * n]
#define haloColour(n) passed[12 + 2 * n].rgb
