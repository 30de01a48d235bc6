// The materials' solid textures, as game/render/textures makes them.
// A layer is a 3D texture over the three axes within a hyperface: 16 texels to a cell, repeating every 2 cells.
#if BUFFERED
uniform usamplerBuffer solidTexels;
uint solidTexel(int index) { return texelFetch(solidTexels, index).r; }
#else
uniform usampler2D solidTexels;
uint solidTexel(int index) {
    int width = textureSize(solidTexels, 0).x;
    return texelFetch(solidTexels, ivec2(index % width, index / width), 0).r;
}
#endif
uniform usamplerBuffer solidLayers;
uniform samplerBuffer solidMeans;

// A block's layer for one of its faces, and the roots of that layer's mean albedo, up to 255.
struct FaceTexture {
    int layer;
    vec3 meanRoot;
};

FaceTexture faceTexture(int block, int face) {
    uint word = texelFetch(solidLayers, 8 * block + face).r;
    return FaceTexture(int(word >> 24), vec3(ivec3(int(word)) >> ivec3(0, 8, 16) & 255));
}

int textureLayer(int block, int face) { return faceTexture(block, face).layer; }

vec3 meanAlbedo(int layer) { return texelFetch(solidMeans, layer).rgb; }

// In linear light. `axis` lies across the face. `position` is in cells, and need only be right modulo 2.
vec3 solidAlbedo(int layer, int axis, vec4 position) {
    // An aligned section often lies just where two texels meet, and rounding would speckle it with both.
    ivec4 at = ivec4(floor(16.0 * position - vec4(0.03, 0, 0.03, 0.03))) & 31;
    int along = axis == 0 ? at.z : at.x, up = axis == 1 ? at.z : at.y, deep = axis == 3 ? at.z : at.w;
    int word = int(solidTexel(layer << 15 | deep << 10 | up << 5 | along));
    vec3 root = vec3(word & 255, word >> 8 & 255, word >> 16);
    return root * root * (1.0 / 65025.0);
}
