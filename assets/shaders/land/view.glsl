// What game/render/land/uniforms.py packs into the rest of `view`, by name. Places count from a column near the eye.
#define halfSize VIEW[4].xy  // of the picture, in pixels
#define torch VIEW[4].z
#define lineLevel VIEW[4].w  // 1 if every block shows its edges
#define homeColumn VIEW[5].xyz  // x, z and w of that column, modulo 1024
#define waterOverhead VIEW[5].w  // cells up to the surface, or 0 in the air
#define reach VIEW[6].xyz  // how far each level is drawn
#define textureReach VIEW[6].w  // the distance at which a texel is about one pixel
#define DAYLIGHT(n) VIEW[7 + n]
