// What game/render/things/view.py packs into `view`, by name, and how the world's cells are read.
uniform vec4 view[16 + 2 * MAX_SPOTS];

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
#define worldHasGlass (view[9].z > 0.0)
#define spotCount int(view[9].w)
#define ghostColour(side) (side > 0.0 ? view[11].rgb : view[10].rgb)
#define ownOrGhostColour(linear, side) (linear.r < 0.0 ? ghostColour(side) : pow(max(linear.rgb, 0.0), vec3(1.0 / 2.2)))
#define minusCodes view[12]  // the colours of the directions, each as three bytes in one number
#define plusCodes view[13]
#define sunlight view[14].rgb
#define horizon mix(GLOOM, view[15].rgb, daylight)
#define spotAt(n) view[16 + 2 * n]
#define spotPower(n) view[17 + 2 * n].rgb
// One pixel of the window, at a distance of 1; and how many of them a fine line takes.
#define pixelSpan (2.0 / (lens.x * windowSize.x))
#define fineLineWidth max(1.0, windowSize.y / 800.0)

const vec4 OFF_SCREEN = vec4(0, 0, -2, 1);
const float HALO_WIDTH = 3.5;  // how many times as wide as a beam its glow is

#if IN_LAND
#define homeColumn view[5].xyz
#define skylight view[6].rgb
#define waterSeconds 0.0
uint materialAt(vec4 cell);  // in things/land.glsl
#else
int indexOf(vec4 cell) {
    ivec4 terms = ivec4(clamp(cell - gridOrigin, vec4(0), gridSize - 1.0)) * ivec4(strides);
    return terms.x + terms.y + terms.z + terms.w;
}

uint materialAt(vec4 cell) {
    int index = indexOf(cell);
    uint word = wordAt(cells, index);
    return word >= OCCUPIED ? materialOf(word) : AIR;
}
#endif

vec4 toCamera(vec4 point) { return (point - eye) * viewFrame; }

// A mirror is the number of its axis from 1, or 0 for none, and where it crosses that axis.
vec4 axisOf(vec2 mirror) { return vec4(equal(vec4(mirror.x), vec4(1, 2, 3, 4))); }
vec4 reflected(vec4 point, vec2 mirror) { return point + 2.0 * axisOf(mirror) * (mirror.y - point); }

// The share of light that gets along a line: glass tints it, and if `stopAtOpaque` an opaque block stops it.
vec3 transmittance(vec4 origin, vec4 direction, float span, bool stopAtOpaque) {
    vec4 cell = floor(origin), positive = step(0.0, direction), inverseDirection = 1.0 / max(abs(direction), 1e-9);
    vec4 exits = abs(cell + positive - origin) * inverseDirection + vec4(equal(direction, vec4(0))) * 1e9;
    vec3 share = vec3(1);
    uint medium = 0u;
    for (int stepsLeft = 96; stepsLeft > 0 && minComponent(exits) < span; stepsLeft--) {
        vec4 crossed = step(exits, vec4(minComponent(exits)));
        cell += crossed * (2.0 * positive - 1.0);
        exits += crossed * inverseDirection;
        uint material = materialAt(cell);
        if (material != medium && hasAny(material, IS_GLASS)) share *= paintOf(material).rgb;
        if (stopAtOpaque && hasAny(material, IS_OPAQUE)) share = vec3(0);
        medium = material;
    }
    return share;
}
