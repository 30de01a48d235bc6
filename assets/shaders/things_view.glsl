// What game/render/things/view.py packs into `view`, by name, and how the world's cells are read.
uniform vec4 view[16 + 2 * SPOTS];

#define viewFrame mat4(view[0], view[1], view[2], view[3])
#define forward view[2]
#define ana view[3]
#define eye view[4]
#define gridOrigin view[5]
#define gridSize view[6]
#define strides view[7]
#define ambient view[8].x
#define daylight view[8].y
#define torch view[8].z
#define sunny view[8].w
#define windowSize view[9].xy
#define glazed (view[9].z > 0.0)
#define spotCount int(view[9].w)
#define ghostColour(side) (side > 0.0 ? view[11].rgb : view[10].rgb)
#define ownOrGhostColour(linear, side) (linear.r < 0.0 ? ghostColour(side) : pow(linear.rgb, vec3(1.0 / 2.2)))
#define minusCodes view[12]  // the colours of the directions, each as three bytes in one number
#define plusCodes view[13]
#define sunlight view[14].rgb
#define horizon view[15].rgb
#define spotAt(n) view[16 + 2 * n]
#define spotPower(n) view[17 + 2 * n].rgb
// One pixel of the window, at a distance of 1; and how many of them a fine line takes.
#define pixelSpan (2.0 / (lens.x * windowSize.x))
#define penWidth max(1.0, windowSize.y / 800.0)

const vec4 NOWHERE = vec4(0, 0, -2, 1);
const float HALO = 3.5;  // how many times as wide as a beam its glow is

#if BUFFERED
uniform usamplerBuffer cells, baked;
#define wordAt(words, index) texelFetch(words, index).r
#else
uniform usampler2D cells, baked;
#define wordAt(words, index) texelFetch(words, ivec2(index & ((1 << ROW_BITS) - 1), index >> ROW_BITS), 0).r
#endif

int indexOf(vec4 cell) {
    ivec4 terms = ivec4(clamp(cell - gridOrigin, vec4(0), gridSize - 1.0)) * ivec4(strides);
    return terms.x + terms.y + terms.z + terms.w;
}

uint kindAt(vec4 cell) {
    int index = indexOf(cell);
    uint word = wordAt(cells, index);
    return word >= OCCUPIED ? materialOf(word) : AIR;
}

float least(vec4 v) { return min(min(v.x, v.y), min(v.z, v.w)); }
float most(vec4 v) { return max(max(v.x, v.y), max(v.z, v.w)); }
vec4 sees(vec4 point) { return (point - eye) * viewFrame; }

// A mirror is the number of its axis from 1, or 0 for none, and where it crosses that axis.
vec4 axisOf(vec2 mirror) { return vec4(equal(vec4(mirror.x), vec4(1, 2, 3, 4))); }
vec4 reflected(vec4 point, vec2 mirror) { return point + 2.0 * axisOf(mirror) * (mirror.y - point); }

// The share of light that gets along a line: glass tints it, and if `walled` an opaque block stops it.
vec3 passing(vec4 from, vec4 way, float span, bool walled) {
    vec4 cell = floor(from), onward = step(0.0, way), pace = 1.0 / max(abs(way), 1e-9);
    vec4 exits = abs(cell + onward - from) * pace + vec4(equal(way, vec4(0))) * 1e9;
    vec3 share = vec3(1);
    uint within = 0u;
    for (int left = 96; left > 0 && least(exits) < span; left--) {
        vec4 crossed = step(exits, vec4(least(exits)));
        cell += crossed * (2.0 * onward - 1.0);
        exits += crossed * pace;
        uint kind = kindAt(cell);
        if (kind != within && hasAny(kind, IS_GLASS)) share *= paintOf(kind).rgb;
        if (walled && hasAny(kind, IS_OPAQUE)) share = vec3(0);
        within = kind;
    }
    return share;
}
