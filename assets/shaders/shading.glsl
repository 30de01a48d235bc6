// The colour of a surface: its hyperface's hue and texture, its edges, and the frieze of its room.
uniform Words patterns;
uniform vec4 aimLow, aimHigh;  // the cells that a builder has picked

// Looking a colour up in an array costs software OpenGL far more than working it out.
vec3 faceColour(vec4 toward, vec4 against) { return PLUS_COLOURS * toward + MINUS_COLOURS * against; }
vec3 spectrum(uint hue) { return vec3(ivec3((SPECTRA >> 4u * hue) & 15u)) / 15.0; }

// Alpha is how much the paint covers the colour of the face.
vec4 paintOf(uint kind) { return PAINTS; }

// How a ray's direction changes from this pixel to the next, across and up.
struct Spread { vec4 across, up; };

// How much each coordinate of the point on a surface changes over one pixel.
vec4 footprint(Spread spread, vec4 way, vec4 normal, float path) {
    float slant = 1.0 / min(dot(normal, way), -1e-4);
    vec4 across = spread.across - way * (slant * dot(normal, spread.across));
    vec4 up = spread.up - way * (slant * dot(normal, spread.up));
    return 0.85 * max(inking, 1.0) * path * (abs(across) + abs(up));
}

// Pixels to the nearest edge, from each coordinate's distance to a boundary. Edges are drawn in the
// section, so they keep one width at any slant; a coordinate that is the same everywhere draws none.
float pixelsToEdge(vec4 away, vec4 across, vec4 pixel) {
    return least((away + 1e-4 + across) / (pixel + 1e-7));
}

struct Patch {
    vec3 colour;  // of the hyperface
    float grain;  // how much its texture brightens this point
    float edge;   // 1 on an edge line
    float inset;  // 0 at the rim of a face, 1 in its middle
};

#if SHAPES
Patch shapePatch(Surface surface, vec4 point, vec4 way, Spread spread, float path) {
    vec4 size = shapeSize(surface.shape), normal = surface.normal;
    Patch look = Patch(vec3(0), 1.0, 0.0, abs(dot(normal, way)));
    if (size.y < 0.0) look.edge = clamp(1.0 - 5.0 * look.inset, 0.0, 1.0);
#if BOXES
    if (size.y > 0.0) {
        mat4 axes = shapeAxes(surface.shape);
        normal = normal * axes;
        vec4 away = size - abs((point - shapeCentre(surface.shape)) * axes);
        vec4 pixel = footprint(Spread(spread.across * axes, spread.up * axes), way * axes, normal, path);
        look.inset = min(3.0 * least(away + abs(normal)), 1.0);
        look.edge = clamp(1.6 - pixelsToEdge(away, round(abs(normal)), pixel), 0.0, 1.0);
    }
#endif
    look.colour = faceColour(normal * max(normal, 0.0), normal * min(normal, 0.0));
    return look;
}
#endif

Patch blockPatch(Surface surface, vec4 point, vec4 pixel) {
    vec4 across = abs(surface.normal), inCell = clamp(point - surface.cell, 0.0, 0.9999);
    vec4 away = 0.5 - abs(inCell - 0.5);
#if HALVES
    if (among(HALF_KINDS, surface.kind)) away.y = min(away.y, abs(inCell.y - 0.5));
#endif
    float blur = most(pixel), pixels = pixelsToEdge(away, across, pixel);
    // Lines and patterns fade before they are finer than a pixel, so that far walls do not shimmer.
    float edge = clamp(1.35 - pixels, 0.0, 1.0) * clamp(1.15 - 5.0 * blur, 0.0, 1.0);
    vec4 toward = max(surface.normal, 0.0);
    float inset = 2.0 * least(mix(away, vec4(0.5), lessThan(pixel, vec4(1e-5))));
    Patch look = Patch(faceColour(toward, across - toward), 1.0, edge, inset);
#if QUALITY != LOW
    float texel = dot(floor(16.0 * withinFace(inCell, across)), vec3(256, 16, 1));
    float pattern = float(int(wordAt(patterns, 4096 * faceOf(surface.normal) + int(texel))));
    float tone = fract(dot(surface.cell + homeCorner, vec4(0.618, 0.414, 0.732, 0.236))) - 0.5;
    float relief = (pattern / 128.0 - 1.0) * clamp(1.3 - 20.0 * blur, 0.0, 1.0);
    float bevel = clamp(3.2 - pixels, 0.0, 1.0) * clamp(1.0 - 25.0 * blur, 0.0, 1.0);
    look.grain = 1.0 + relief + 0.1 * tone + 0.22 * bevel;
#endif
    return look;
}

Patch patchAt(Surface surface, vec4 point, vec4 way, Spread spread, float path) {
#if SHAPES
    if (surface.shape >= 0) return shapePatch(surface, point, way, spread, path);
#endif
    return blockPatch(surface, point, footprint(spread, way, surface.normal, path));
}

#if FRIEZES
uniform Words rooms;  // hue, frieze and whether visited
uniform vec4 roomStrides;

// A band round each room, in its own hue and pattern, which lights up once the player has been there.
// Its pattern runs along the sum of the horizontal axes, so that every upright section shows it.
void addFrieze(Surface surface, vec4 point, vec4 pixel, inout vec3 colour, inout vec3 glow) {
    vec4 inWorld = point + homeCorner - 0.5, place = inWorld * (1.0 / ROOM_PITCH);  // half of each wall is ours
    uint room = wordAt(rooms, int(dot(trunc(place), roomStrides)));
    float height = fract(place.y) * ROOM_PITCH - floor(0.72 * ROOM_PITCH);
    float run = dot(inWorld, vec4(1, 0, 1, 1));
    vec2 at = vec2(abs(fract(run) - 0.5), height);
    uint frieze = (room >> 3) & 3u;
    float away = frieze == ZIGZAG ? abs(at.y - at.x + 0.25) * 0.707 - 0.05
        : frieze == BEADS ? length(at) - 0.2
        : frieze == BARS ? max(abs(at.x - 0.25) - 0.07, abs(at.y) - 0.24)
        : abs(abs(at.y) - 0.5 * at.x) * 0.9 - 0.035;
    float sharpness = 1.0 / (most(pixel) + 1e-4);
    float band = surface.kind == WALL && surface.shape < 0 && surface.normal.y == 0.0
        ? clamp((0.5 - abs(height)) * sharpness, 0.0, 1.0) : 0.0;
    vec3 ink = spectrum(room & 7u) * clamp(0.5 - away * sharpness, 0.0, 1.0);
    colour = mix(colour, 0.22 * colour + 0.01 + 0.4 * ink, band);
    if (room >= VISITED) glow += band * ink * 1.5;
}
#endif

// What leaves an opaque surface toward the eye.
vec3 shade(Surface surface, Patch look, vec4 point, vec4 way, vec4 pixel, float path) {
    vec4 paint = paintOf(surface.kind);
    vec3 colour = look.grain * mix(look.colour, paint.rgb, paint.a), glow = vec3(0);
#if FRIEZES
    addFrieze(surface, point, pixel, colour, glow);
#endif
    float ink = (0.62 - 0.3 * paint.a) * min(inking, 1.0) * look.edge;
    colour = colour * (1.0 - ink) * lightOn(surface, point, way, path) + glow;
    if (among(GLOW_KINDS, surface.kind)) {
        float pane = surface.shape < 0 ? smoothstep(0.1, 0.16, look.inset) : 1.0;
        if (surface.kind == GOAL) pane *= 0.55 + 0.45 * cos(look.inset * 19.0);
        vec3 hue = spectrum(surface.hue);
        colour = hue * (0.9 * hue * hue + pane * (1.2 + 4.0 * look.inset)) + pane * look.inset;
    }
    return colour;
}

#if AIMING
vec3 markAim(vec3 colour, Surface surface, Patch look) {
    bool aimed = surface.shape < 0 && clamp(surface.cell, aimLow, aimHigh) == surface.cell;
    float outline = max(look.edge, step(look.inset, 0.07));
    return aimed ? mix(0.8 * colour + vec3(0.1, 0.06, 0), vec3(1.7, 0.6, 0.01), outline) : colour;
}
#endif
