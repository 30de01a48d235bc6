// A face is one of the eight cubes that bound a block. Its light is the same wherever it is seen from.
struct Face {
    ivec4 cell;  // x, z and w count columns of its level
    int level, side, block;  // `side` is as `Face` in game/space/axes.py
};

struct FaceLight {
    vec4 skyLow, skyHigh, lampLow, lampHigh;  // at its eight corners: see `withinFace`
    vec2 sun;  // in each of the two prisms into which shadows cut it
    int hue;
    bool aimedAt;
};

vec4 axisMask(int axis) { return vec4(equal(ivec4(axis), ivec4(0, 1, 2, 3))); }

vec4 normalOf(Face face) { return (2.0 * float(face.side & 1) - 1.0) * axisMask(face.side >> 1); }

// The three coordinates that vary over a face, in order. Corners are Low or High by the third.
#define withinFace(v, axis) ((axis) < 2 ? ((axis) == 0 ? (v).yzw : (v).xzw) : ((axis) == 2 ? (v).xyw : (v).xyz))

vec4 faceCorner(Face face) { return vec4(face.cell) * mix(vec4(1 << face.level), vec4(1), axisMask(1)); }

// Where a face crosses its own axis.
float planeOf(Face face) {
    int axis = face.side >> 1;
    float beyond = float(face.side & 1), width = float(1 << face.level);
    float height = (face.side & 1) == 1 ? (isLowerHalf(face.block) ? 0.5 : 1.0) : (isUpperHalf(face.block) ? 0.5 : 0.0);
    return dot(faceCorner(face), axisMask(axis)) + (axis == 1 ? height : beyond * width);
}
