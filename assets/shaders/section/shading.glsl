// The colour of a surface: its hyperface's hue and texture, its edges, and the frieze of its room.
uniform Words patterns;
uniform vec4 aimed[2];
#define aimLow aimed[0]  // the cells that a builder has picked
#define aimHigh aimed[1]
uniform vec4 settings[3];
#define minusCodes settings[0]  // the colours of the hyperfaces: a byte for the root of each channel
#define plusCodes settings[1]
#define friezesShown (settings[2].x > 0.0)

const float LINE_WIDTH = 0.85;
const vec3 TONES = vec3(0.6180339, 0.4142136, 0.7320508);  // no two blocks nearby get the same sum of these

// The colour of a surface is a blend of those of the hyperfaces, by the squares of its normal's parts.
vec3 colourFacing(vec4 normal) {
    ivec4 codes = ivec4(mix(minusCodes, plusCodes, greaterThan(normal, vec4(0))));
    vec4 red = vec4(codes >> 16) * normal, green = vec4(codes >> 8 & 255) * normal, blue = vec4(codes & 255) * normal;
    return vec3(dot(red, red), dot(green, green), dot(blue, blue)) * (1.0 / 65025.0);
}

vec3 spectrum(uint hue) { return vec3(ivec3((SPECTRA >> 4u * hue) & 15u)) / 15.0; }

// A face's colour under its paint, and how dark its edges are drawn.
vec4 albedoOf(uint material, vec3 face) {
    vec4 paint = paintOf(material);
    return vec4(mix(face, paint.rgb, paint.a), (0.62 - 0.3 * paint.a) * min(lineWeight, 1.0));
}

// The three axes that lie within a face, in order.
vec3 withinFace(vec4 v, vec4 axisMask) {
    return vec3(axisMask.x > 0.0 ? v.y : v.x, axisMask.x + axisMask.y > 0.0 ? v.z : v.y, axisMask.w > 0.0 ? v.z : v.w);
}

// The point of the grid that has those three coordinates, and `plane` along the axis across the face.
vec4 fromFace(vec3 v, vec4 axisMask, float plane) {
    return mix(vec4(v.x, axisMask.x > 0.0 ? v.x : v.y, axisMask.w > 0.0 ? v.z : v.y, v.z), vec4(plane), bvec4(axisMask));
}

// How much each coordinate of the point on a surface changes over one pixel.
vec4 footprint(Differential differential, vec4 direction, vec4 normal, float path) {
    float slant = 1.0 / min(dot(normal, direction), -1e-4);
    vec4 dx = differential.dx - direction * (slant * dot(normal, differential.dx));
    vec4 dy = differential.dy - direction * (slant * dot(normal, differential.dy));
    return LINE_WIDTH * max(lineWeight, 1.0) * path * (abs(dx) + abs(dy));
}

// Pixels to the nearest edge, from each coordinate's distance to a boundary. Edges are drawn in the
// section, so they keep one width at any slant; a coordinate that is the same everywhere draws none.
float pixelsToEdge(vec4 away, vec4 axisMask, vec4 pixel) {
    return minComponent((away + 1e-4 + axisMask) / (pixel + 1e-7));
}

// Lines and patterns fade before they are finer than a pixel, so that far walls do not shimmer.
float lineAt(float pixels, float blur) { return clamp(1.35 - pixels, 0.0, 1.0) * clamp(1.15 - 5.0 * blur, 0.0, 1.0); }

struct FaceSample {
    vec3 colour;  // of the hyperface
    float brightness;  // how much its texture brightens this point
    float edge;   // 1 on an edge line
    float inset;  // 0 at the rim of a face, 1 in its middle
};

#if SHAPES
FaceSample sampleBall(vec4 normal, vec4 direction) {
    float facing = abs(dot(normal, direction));
    return FaceSample(colourFacing(normal), 1.0, clamp(1.0 - 5.0 * facing, 0.0, 1.0), facing);
}

// All in the box's own frame. `away` is how far the point is from each pair of sides.
FaceSample sampleBox(vec4 normal, vec4 away, vec4 pixel) {
    float edge = clamp(1.6 - pixelsToEdge(away, round(abs(normal)), pixel), 0.0, 1.0);
    float inset = min(3.0 * minComponent(away + abs(normal) + step(pixel, vec4(1e-5))), 1.0);
    return FaceSample(colourFacing(normal), 1.0, edge, inset);
}

FaceSample sampleShape(Surface surface, vec4 point, vec4 direction, Differential differential, float path) {
    if (BOXES == 0 || (SPHERES == 1 && surface.geometry.size.y < 0.0)) return sampleBall(surface.normal, direction);
    mat4 axes = surface.geometry.axes;
    vec4 normal = surface.normal * axes, away = surface.geometry.size - abs((point - surface.geometry.centre) * axes);
    Differential local = Differential(differential.dx * axes, differential.dy * axes);
    return sampleBox(normal, away, footprint(local, direction * axes, normal, path));
}
#endif

// How much of a block's detail shows where a pixel covers so much of it. It hardly changes within a tile.
struct Detail {
    vec4 sharpness;  // pixels to a cell along each axis of the face; and then where the face's pattern begins
    vec4 strength;   // of its lines, its pattern and its bevel; and then its plane's share of the blocks' tones
};

// A material with no grid lines shows nothing of its blocks: a share of the tones below 0 says so.
Detail detailOf(uint material, vec4 normal, vec4 cell, vec4 pixel) {
    float blur = maxComponent(pixel), plane = dot(cell + homeCorner, abs(normal));
    vec3 tones = withinFace(homeCorner, abs(normal)) * TONES;
    vec2 textured = clamp(vec2(1.3 - 20.0 * blur, 1.0 - 25.0 * blur), 0.0, 1.0);
    Look look = lookOf(material);
    float pattern = look.pattern < 0.0 ? float(faceOf(normal)) : look.pattern;
    Detail detail = Detail(
        vec4(1.0 / (withinFace(pixel, abs(normal)) + 1e-7), 4096.0 * (2.0 * pattern + abs(normal.x))),
        vec4(lineAt(0.0, blur), textured * vec2(1.0 / 128.0, 0.22), fract(0.236 * plane + tones.x + tones.y + tones.z))
    );
    if (!look.gridLines) detail.strength = vec4(0, detail.strength.y, 0, -1);
    return detail;
}

float pixelsToRim(vec3 away, Detail detail) {
    vec3 pixels = (away + 1e-4) * detail.sharpness.xyz;
    return min(pixels.x, min(pixels.y, pixels.z));
}

// `cell` and `inCell` are within the face, and the nearest edge is `pixels` away.
float brightnessAt(vec3 cell, vec3 inCell, float pixels, Detail detail) {
    // An aligned section often lies just where two texels meet, and rounding would speckle it with both.
    float texel = dot(floor(15.99 * inCell), vec3(256, 16, 1)) + detail.sharpness.w;
    float relief = (float(int(wordAt(patterns, int(texel)))) - 128.0) * detail.strength.y;
    float bevel = clamp(3.2 - pixels, 0.0, 1.0) * detail.strength.z;
    float tone = detail.strength.w < 0.0 ? 0.5 : fract(dot(cell, TONES) + detail.strength.w);
    return 0.95 + 0.1 * tone + relief + bevel;
}

float edgeAt(float pixels, Detail detail) { return lineAt(pixels, 0.0) * detail.strength.x; }

FaceSample sampleBlock(Surface surface, vec4 point, vec4 pixel) {
    vec4 axisMask = abs(surface.normal), inCell = clamp(point - surface.cell, 0.0, 1.0);
    vec4 away = 0.5 - abs(inCell - 0.5);
#if HALVES
    if (hasAny(surface.material, IS_LOWER_HALF | IS_UPPER_HALF)) away.y = min(away.y, abs(inCell.y - 0.5));
#endif
    Detail detail = detailOf(surface.material, surface.normal, surface.cell, pixel);
    float pixels = pixelsToRim(withinFace(away, axisMask), detail);
    float brightness = brightnessAt(withinFace(surface.cell, axisMask), withinFace(inCell, axisMask), pixels, detail);
    float inset = 2.0 * minComponent(mix(away, vec4(0.5), lessThan(pixel, vec4(1e-5))));
    return FaceSample(colourFacing(surface.normal), quality == LOW ? 1.0 : brightness, edgeAt(pixels, detail), inset);
}

FaceSample sampleFace(Surface surface, Ray ray, Differential differential, float path) {
    vec4 point = ray.origin + surface.t * ray.direction, direction = ray.direction;
#if SHAPES
    if (surface.shape >= 0) return sampleShape(surface, point, direction, differential, path);
#endif
    return sampleBlock(surface, point, footprint(differential, direction, surface.normal, path));
}

#if FRIEZES
uniform Words rooms;  // hue, frieze and whether visited
uniform vec4 roomStrides;

bool hasFrieze(uint material, vec4 normal) {
    Look look = lookOf(material);
    return friezesShown && look.frieze && normal.y == 0.0;
}

// From the middle of the nearest band.
float aboveFrieze(float y) {
    float rooms = (y + homeCorner.y - 0.5 - floor(0.72 * ROOM_PITCH)) * (1.0 / ROOM_PITCH);
    return (rooms - round(rooms)) * ROOM_PITCH;
}

// A band round each room, in its own hue and pattern, which lights up once the player has been there.
// Its pattern runs along the sum of the horizontal axes, so that every upright section shows it.
void addFrieze(Surface surface, vec4 point, vec4 pixel, inout vec3 colour, inout vec3 glow) {
    vec4 inWorld = point + homeCorner - 0.5, place = (inWorld + 1e-3) * (1.0 / ROOM_PITCH);  // half of each wall is ours
    uint room = wordAt(rooms, int(dot(trunc(place), roomStrides)));
    float height = aboveFrieze(point.y);
    float run = dot(inWorld, vec4(1, 0, 1, 1));
    vec2 at = vec2(abs(fract(run) - 0.5), height);
    uint frieze = (room >> 3) & 3u;
    float away = abs(abs(at.y) - 0.5 * at.x) * 0.9 - 0.035;  // from the pattern's ink
    if (frieze == ZIGZAG) away = abs(at.y - at.x + 0.25) * 0.707 - 0.05;
    if (frieze == BEADS) away = length(at) - 0.2;
    if (frieze == BARS) away = max(abs(at.x - 0.25) - 0.07, abs(at.y) - 0.24);
    float sharpness = 1.0 / (maxComponent(pixel) + 1e-4);
    float band = hasFrieze(surface.material, surface.normal) && surface.shape < 0
        ? clamp((0.5 - abs(height)) * sharpness, 0.0, 1.0) : 0.0;
    // Where a pixel spans much of the pattern, it takes the pattern's mean.
    float coverage = mix(clamp(0.5 - away * sharpness, 0.0, 1.0), 0.14, clamp(6.0 * maxComponent(pixel) - 0.7, 0.0, 1.0));
    vec3 ink = spectrum(room & 7u) * coverage;
    colour = mix(colour, 0.22 * colour + 0.01 + 0.4 * ink, band);
    if (room >= VISITED) glow += band * ink * 1.5;
}
#endif

// What leaves an opaque surface toward the eye.
vec3 shade(Surface surface, FaceSample face, vec4 point, vec4 direction, vec4 pixel, float path) {
    vec4 albedo = albedoOf(surface.material, face.colour);
    vec3 colour = face.brightness * albedo.rgb, glow = vec3(0);
#if FRIEZES
    addFrieze(surface, point, pixel, colour, glow);
#endif
    colour = colour * (1.0 - albedo.a * face.edge) * lightOn(surface, point, direction, path) + glow;
    if (hasAny(surface.material, IS_LAMP)) {
        float pane = surface.shape < 0 ? smoothstep(0.1, 0.16, face.inset) : 1.0;
        if (lookOf(surface.material).rings) pane *= 0.55 + 0.45 * cos(face.inset * 19.0);
        vec3 hue = spectrum(surface.hue);
        colour = hue * (0.9 * hue * hue + pane * (1.2 + 4.0 * face.inset)) + pane * face.inset;
    }
    return colour;
}

#if AIMING
vec3 markAim(vec3 colour, Surface surface, FaceSample face) {
    // With nothing aimed at, the bounds are reversed, and `clamp` would be undefined.
    bool picked = surface.shape < 0 && minComponent(min(surface.cell - aimLow, aimHigh - surface.cell)) >= 0.0;
    float outline = max(face.edge, step(face.inset, 0.07));
    return picked ? mix(0.8 * colour + vec3(0.1, 0.06, 0), vec3(1.7, 0.6, 0.01), outline) : colour;
}
#endif
