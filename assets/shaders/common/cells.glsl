// Reading the tables that hold one word for each cell, and small helpers for working in four axes.
#if BUFFERED
#define Words usamplerBuffer
uint wordAt(Words table, int index) { return texelFetch(table, index).r; }
#else
#define Words usampler2D
uint wordAt(Words table, int index) {
    return texelFetch(table, ivec2(index & ((1 << ROW_BITS) - 1), index >> ROW_BITS), 0).r;
}
#endif

uniform Words cells;  // what each holds: see game/render/section/packed.py
uniform Words baked;  // the light in each: see game/render/section/bake.py

float minComponent(vec4 v) { return min(min(v.x, v.y), min(v.z, v.w)); }
float maxComponent(vec4 v) { return max(max(v.x, v.y), max(v.z, v.w)); }
