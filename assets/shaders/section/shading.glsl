// The colour of a surface: its material's texture or its hyperface's hue, its edges, and the frieze of its room.
uniform vec4 aimed[2];
#define aimLow aimed[0]  // the cells that a builder has picked
#define aimHigh aimed[1]
uniform vec4 settings[3];
#define minusCodes settings[0]  // the colours of the hyperfaces: a byte for the root of each channel
#define plusCodes settings[1]
#define friezesShown (settings[2].x > 0.0)
#define gridShown (settings[2].y > 0.0)

const float LINE_WIDTH = 0.85;
const float GLOW = 1.7;  // of a textured lamp
const vec3 TONES = vec3(0.6180339, 0.4142136, 0.7320508);  // no two blocks nearby get the same sum of these

vec3 spectrum(uint hue) { return vec3(ivec3((SPECTRA >> 4u * hue) & 15u)) / 15.0; }

bool isTextured(uint material) { return TEXTURED == 1 && hasAny(material, IS_TEXTURED); }

// The first eight layers are the patterns of the directions.
FaceTexture textureOf(uint material, int face) {
    FaceTexture own = faceTexture(int(material & 255u), face);
    return FaceTexture(isTextured(material) ? own.layer : face, isTextured(material) ? own.meanRoot : vec3(DIRECTION_ROOT));
}

// A surface's colour from afar, and how dark its edges are drawn. `face` is the colour of its direction.
vec4 albedoOf(uint material, vec3 meanRoot, vec3 face) {
    vec4 albedo = vec4(face, 0.62);
#if MIRRORS
    if (hasAny(material, IS_MIRROR)) albedo = vec4(paintOf(material).rgb, 0.32);
#endif
#if TEXTURED
    vec3 wash = gridShown ? 0.72 + 0.8 * face : vec3(1);
    if (isTextured(material)) albedo = vec4(meanRoot * meanRoot / 65025.0 * wash, gridShown ? 0.5 : 0.32);
#endif
    return albedo * vec4(1, 1, 1, min(lineWeight, 1.0));
}

// How much of a material's texture shows where a pixel spans `blur` cells.
float textureStrength(float blur) { return clamp(1.2 / (1.0 + 70.0 * blur * blur) - 0.1, 0.0, 1.0); }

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
    vec4 albedo;  // at this point, and how dark an edge is
    float edge;   // 1 on an edge line
    float inset;  // 0 at the rim of a face, 1 in its middle
};

#if SHAPES
// `normal` and `position` are in the shape's own frame. The texture is that of the nearest hyperface.
vec4 shapeAlbedo(uint material, vec4 normal, vec4 position, float blur, bool isBall) {
    vec4 axisMask = vec4(firstTrue(equal(abs(normal), vec4(maxComponent(abs(normal))))));
    int face = faceOf(axisMask * sign(normal));
    FaceTexture solid = textureOf(material, isBall ? 3 : face);
    vec4 albedo = albedoOf(material, solid.meanRoot, colourFacing(normal, minusCodes, plusCodes));
#if TEXTURED
    float strength = isTextured(material) && quality != LOW ? textureStrength(blur) : 0.0;
    vec3 mean = solid.meanRoot * solid.meanRoot / 65025.0 + 1e-5;
    albedo.rgb *= mix(vec3(1), solidAlbedo(solid.layer, face >> 1, position) / mean, strength);
#endif
    return albedo;
}

FaceSample sampleBall(Surface ball, vec4 direction, float path) {
    float facing = abs(dot(ball.normal, direction)), blur = path * length(upward) / max(facing, 0.3);
    vec4 albedo = shapeAlbedo(ball.material, ball.normal, ball.geometry.size.x * ball.normal, blur, true);
    return FaceSample(albedo, clamp(1.0 - 5.0 * facing, 0.0, 1.0), facing);
}

// All in the box's own frame. Its texture starts from its top corner, so that turf has its fringe there.
FaceSample sampleBox(Surface box, vec4 normal, vec4 point, vec4 pixel) {
    vec4 size = box.geometry.size, away = size - abs(point);
    float edge = clamp(1.6 - pixelsToEdge(away, round(abs(normal)), pixel), 0.0, 1.0);
    float inset = min(3.0 * minComponent(away + abs(normal) + step(pixel, vec4(1e-5))), 1.0);
    return FaceSample(shapeAlbedo(box.material, normal, point - size, maxComponent(pixel), false), edge, inset);
}

FaceSample sampleShape(Surface surface, vec4 point, vec4 direction, Differential differential, float path) {
    if (BOXES == 0 || (SPHERES == 1 && surface.geometry.size.y < 0.0)) return sampleBall(surface, direction, path);
    mat4 axes = surface.geometry.axes;
    vec4 normal = surface.normal * axes, inBox = (point - surface.geometry.centre) * axes;
    Differential local = Differential(differential.dx * axes, differential.dy * axes);
    return sampleBox(surface, normal, inBox, footprint(local, direction * axes, normal, path));
}
#endif

// What is drawn on a block's face, where a pixel covers so much of it. It hardly changes within a tile.
struct Detail {
    vec4 albedo;     // as `albedoOf` gives it
    vec4 sharpness;  // pixels to a cell along each axis of the face; and the texels to a step along the first
    vec4 strength;   // of its lines, its texture and its bevel; and its plane's share of the blocks' tones, or -1
    vec3 gain;       // on a texel's bytes
    int firstTexel;  // of its layer, with a bit for each axis along which the home cell is odd
};

Detail detailOf(uint material, vec4 normal, vec4 cell, vec4 pixel) {
    vec4 axisMask = abs(normal);
    vec3 home = withinFace(homeCorner, axisMask), tones = home * TONES;
    float blur = maxComponent(pixel), plane = dot(cell + homeCorner, axisMask), stride = axisMask.x > 0.0 ? 32.0 : 1.0;
    FaceTexture solid = textureOf(material, faceOf(normal));
    vec2 fine = clamp(vec2(1.3 - 20.0 * blur, 1.0 - 25.0 * blur), 0.0, 1.0);
    Detail detail = Detail(
        albedoOf(material, solid.meanRoot, colourFacing(normal, minusCodes, plusCodes)),
        vec4(1.0 / (withinFace(pixel, axisMask) + 1e-7), stride),
        vec4(lineAt(0.0, blur), fine * vec2(1, 0.22), fract(0.236 * plane + tones.x + tones.y + tones.z)),
        vec3(0),
        solid.layer << 15
    );
#if TEXTURED
    detail.firstTexel |= int(dot(32.0 * fract(0.5 * home), vec3(stride, 33.0 - stride, 1024)));
    if (isTextured(material)) {
        bool liquid = hasAny(material, IS_LIQUID), lined = gridShown || (quality == LOW && !liquid);
        detail.strength.xyz = vec3(lined ? detail.strength.x : 0.0, textureStrength(blur), 0);
        if (liquid) detail.strength.w = -1.0;
    }
    detail.gain = detail.strength.y / max(solid.meanRoot, 1.0);
#endif
    return detail;
}

float pixelsToRim(vec3 away, Detail detail) {
    vec3 pixels = (away + 1e-4) * detail.sharpness.xyz;
    return min(pixels.x, min(pixels.y, pixels.z));
}

// A factor on the face's albedo. `cell` and `inCell` are within the face, and the nearest edge is `pixels` away.
vec3 textureAt(vec3 cell, vec3 inCell, float pixels, Detail detail) {
    // An aligned section often lies just where two texels meet, and rounding would speckle it with both.
    vec3 texel = floor(15.99 * inCell);
    if (TEXTURED == 1) texel += 32.0 * fract(0.5 * cell);
    float stride = detail.sharpness.w;
    int word = int(solidTexel(int(dot(texel, vec3(stride, 33.0 - stride, 1024))) ^ detail.firstTexel));
#if TEXTURED
    vec3 root = vec3(word & 255, word >> 8 & 255, word >> 16) * detail.gain + (1.0 - detail.strength.y);
    float tone = detail.strength.w < 0.0 ? 0.5 : fract(dot(cell, TONES) + detail.strength.w);
#else
    vec3 root = vec3((float(word >> 8 & 255) / DIRECTION_ROOT - 1.0) * detail.strength.y + 1.0);
    float tone = fract(dot(cell, TONES) + detail.strength.w);
#endif
    return root * root * (0.95 + 0.1 * tone + clamp(3.2 - pixels, 0.0, 1.0) * detail.strength.z);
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
    vec3 factor = textureAt(withinFace(surface.cell, axisMask), withinFace(inCell, axisMask), pixels, detail);
    float inset = 2.0 * minComponent(mix(away, vec4(0.5), lessThan(pixel, vec4(1e-5))));
    return FaceSample(detail.albedo * vec4(quality == LOW ? vec3(1) : factor, 1), edgeAt(pixels, detail), inset);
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
    return friezesShown && hasAny(material, IS_FRIEZE) && normal.y == 0.0;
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
    vec3 colour = face.albedo.rgb, glow = vec3(0);
#if FRIEZES
    addFrieze(surface, point, pixel, colour, glow);
#endif
    colour = colour * (1.0 - face.albedo.a * face.edge) * lightOn(surface, point, direction, path) + glow;
    if (hasAny(surface.material, IS_LAMP)) {
        float pane = surface.shape < 0 ? smoothstep(0.1, 0.16, face.inset) : 1.0;
        if (hasAny(surface.material, IS_RINGS)) pane *= 0.55 + 0.45 * cos(face.inset * 19.0);
        vec3 hue = spectrum(surface.hue);
        colour = hue * (0.9 * hue * hue + pane * (1.2 + 4.0 * face.inset)) + pane * face.inset;
        if (isTextured(surface.material)) colour = GLOW * face.albedo.rgb;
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
