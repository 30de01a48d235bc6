// From a face and its light to a colour, in linear light.
const float FADE_START = 0.82;  // of the farthest reach, from where the land melts into the sky
const vec3 CAVE_LIGHT = vec3(0.012, 0.022, 0.075);

// What a face looks like, apart from its texels.
struct Paint {
    int layer;
    vec3 mean;  // its albedo where texels are too small to see
    float tone;  // each block is a little lighter or darker than the next
    bool glows, coarse;  // whether it shows its texture enlarged, far away
    bool byDirection;  // then its texture is grey, and `mean` gives it its colour
};

uniform vec4 wallCodes[2];

Paint paintOf(Face face) {
    Paint paint;
    paint.layer = textureLayer(face.block, face.side);
    // Far away, the steps of a grassy hill should read as a slope, and not as stripes of soil.
    bool turf = isTurf(face.block);
    float far = turf ? smoothstep(22.0, 58.0, length(faceCorner(face) - eye)) : 0.0;
    paint.mean = mix(meanAlbedo(paint.layer), meanAlbedo(textureLayer(face.block, 3)), 0.93 * far);
    paint.coarse = !turf;
    paint.byDirection = isByDirection(face.block);
    if (paint.byDirection) paint.mean = colourFacing(normalOf(face), wallCodes[0], wallCodes[1]);
    ivec4 place = (face.cell + ivec4(ivec3(homeColumn) >> face.level, 0).xwyz) & 255;
    uint bits = scramble(uint(place.x | place.y << 8 | place.z << 16 | place.w << 24) * 0x9E3779B1u);
    paint.tone = 0.93 + 0.14 * float(int(bits >> 28)) / 15.0;
    paint.glows = isLamp(face.block);
    return paint;
}

// `far` runs from 0 to 1 with the distance, and evens out the sides, which would otherwise flicker like gravel.
vec3 lightFrom(int side, float sky, float lamp, float sun, int hue, float far) {
    int axis = side >> 1;
    float skyward = axis == 1 ? (side == 3 ? 1.0 : 0.55) : axis == 0 ? 0.84 : axis == 2 ? 0.72 : 0.92;
    float sunward = axis == 1 ? 1.0 : axis == 0 ? 0.78 : axis == 2 ? 0.6 : 0.36;
    skyward = mix(skyward, 0.95, 0.5 * far);
    sun = mix(sun * sunward, 0.12 + 0.76 * sun, 0.6 * far);
    // Walls and ceilings see the sunlit ground, so their shade is warmer than the sky alone would make it.
    vec3 fill = skyLight * skyward + directLight * (side == 3 ? 0.0 : 0.1);
    vec3 daylight = fill * sky + directLight * (sun * (0.45 + 0.55 * sky));
    return CAVE_LIGHT * skyward + daylight + lampColour(hue) * (lamp * (0.22 + 1.5 * lamp) * skyward * max(1.15 - daylight.g, 0.15));
}

float atCorners(vec4 low, vec4 high, vec3 place) {
    vec4 square = mix(low, high, place.z);
    vec2 edge = mix(square.xy, square.zw, place.y);
    return mix(edge.x, edge.y, place.x);
}

// The colour of a whole face, for reflections.
vec3 meanColour(Face face, Paint paint, FaceLight light) {
    float sky = dot(light.skyLow + light.skyHigh, vec4(0.125)), lamp = dot(light.lampLow + light.lampHigh, vec4(0.125));
    vec3 lit = lightFrom(face.side, sky, lamp, dot(light.sun, vec2(0.5)), light.hue, float(face.level > 0));
    return paint.mean * (paint.glows ? vec3(GLOW) : lit * paint.tone);
}

// The colour where a ray meets a face. `offset` is given the way from the ray's origin to that point.
vec3 surfaceColour(Face face, Paint paint, FaceLight light, vec4 origin, vec4 direction, out vec4 offset) {
    int axis = face.side >> 1;
    vec4 mask = axisMask(axis), corner = faceCorner(face), size = mix(vec4(1 << face.level), vec4(1), axisMask(1));
    float slope = dot(direction, mask), span = (planeOf(face) - dot(origin, mask)) / (abs(slope) < 1e-9 ? 1e-9 : slope);
    vec4 within = clamp(origin + span * direction - corner, vec4(0), 0.9999 * size);
    offset = corner + within - origin;
    float squared = dot(offset, offset), distance = sqrt(squared);

    vec3 place = withinFace(within, axis);
    vec4 sunward = mix(1.0 - within, within, step(0.0, vec4(SHADOW_STEP)));
    bool firstPrism = (axis == 0 ? sunward.y : sunward.x) > (axis < 2 ? sunward.z : sunward.y);
    float sun = axis == 3 ? 0.5 * (light.sun.x + light.sun.y) : firstPrism ? light.sun.x : light.sun.y;
    vec3 inCube = min(place, 1.0);
    float sky = atCorners(light.skyLow, light.skyHigh, inCube), lamp = atCorners(light.lampLow, light.lampHigh, inCube);
    float far = clamp(distance / 50.0 - 0.5, 0.0, 1.0) * sky;
    vec3 carried = carriedLight(torch, sky, lamp, squared) * (0.4 + 0.6 * abs(slope) + 0.3 * float(face.side == 3));
    vec3 lit = lightFrom(face.side, sky, lamp, sun, light.hue, far) + carried;

    // Texels fade out before they are smaller than pixels. Beyond that, the texture comes back four times as large.
    float fineness = distance * (1.25 - 0.6 * abs(slope)) / textureReach;
    float blur = clamp(1.6 * (fineness - 1.0), 0.0, 1.0);
    float enlarged = paint.coarse ? clamp(min(1.5 * (fineness - 1.625), 0.2 * (8.0 - fineness)), 0.0, 0.7) : 0.0;
    vec3 texel = solidAlbedo(paint.layer, axis, (corner + within) * (blur == 1.0 ? 0.25 : 1.0));
    vec3 albedo = mix(paint.byDirection ? paint.mean * (texel.g / UNPAINTED) : texel, paint.mean, blur - enlarged);
    // By moonlight the eye sees little colour.
    albedo = mix(albedo, vec3(dot(albedo, vec3(0.35, 0.55, 0.1))), paint.glows ? 0.0 : starLevel * max(0.6 - lamp - 0.2 * torch, 0.0));
    vec3 colour = albedo * (paint.glows ? vec3(GLOW) : lit * paint.tone);

    // An edge is drawn from how much each coordinate changes over a pixel, so it never swells into a wedge.
    float across = distance / max(abs(slope), 1e-4);
    vec4 perPixel = across * (abs(rightward * slope - direction * dot(rightward, mask)) + abs(upward * slope - direction * dot(upward, mask)));
    vec4 pixels = min(within, size - within) / max(perPixel, 1e-9) + 1e3 * mask;
    float edge = clamp(1.6 - min(min(pixels.x, pixels.y), min(pixels.z, pixels.w)), 0.0, 1.0);
    if (light.aimedAt) return mix(colour * 1.12 + 0.01, vec3(1.5, 0.8, 0.12), edge);
    return colour * (1.0 - 0.5 * edge * lineLevel * (1.0 - blur));
}

vec3 inHaze(vec3 colour, vec4 direction, float distance) {
    return mix(colour, clearSky(direction), landHaze(direction, distance));
}

// From a height, the land seems to lie in a calm sea. `cloudy` is the sky, mirrored below the horizon.
vec3 beyondTheLand(vec3 cloudy, vec4 direction) {
    return direction.y < 0.0 ? mix(cloudy, clearSky(direction), 0.3) : withDiscAndStars(cloudy, direction);
}

// How far a point at this offset from the eye has melted into the sky.
float fadeOf(vec4 offset) {
    float farthest = max(max(reach.x, reach.y), max(reach.z, 1.0));
    return clamp((length(offset.xzw) / farthest - FADE_START) / (1.0 - FADE_START), 0.0, 1.0);
}

// 1 under the sky, and near 0 in a cave.
float opennessOf(FaceLight light) { return smoothstep(0.05, 0.4, dot(light.skyLow + light.skyHigh, vec4(0.125))); }

// A plane on the way to the first opaque face: the water's surface, or the first glass or ladder.
struct Veil {
    int kind, axis;  // the kind is 0 for none
    float plane;
};

float distanceTo(Veil veil, vec4 origin, vec4 direction) {
    float slope = dot(direction, axisMask(veil.axis));
    float span = (veil.plane - dot(origin, axisMask(veil.axis))) / (abs(slope) < 1e-9 ? 1e-9 : slope);
    return veil.kind == 0 || span < 0.0 ? 1e9 : span;
}

vec2 ripplesAt(vec4 point, float distance) {
    return rippleSlope(point.xzw + homeColumn) / (1.0 + 0.045 * distance);
}

// `behind` lies `path` cells past the surface. `open` is the share of the skylight there.
vec3 waterColour(vec3 behind, float path, vec3 reflection, Veil water, vec4 direction, vec2 ripples, float open) {
    vec3 light = CAVE_LIGHT + open * (skyLight + 0.8 * directLight);
    float depth = water.axis == 1 ? path * (0.35 + 0.65 * abs(direction.y)) : min(path, 2.5);
    vec3 colour = throughWater(behind * (1.0 + 0.05 * ripples.x * ripples.y), depth, light);
    colour += light * (0.2 * clamp(1.0 - 6.0 * depth + 0.3 * ripples.x, 0.0, 1.0));  // a pale rim at the shore
    float facing = clamp(abs(dot(direction, axisMask(water.axis))) + 0.018 * ripples.y, 0.0, 1.0);
    vec4 glint = direction * vec4(1, -1, 1, 1) - toDisc + 0.03 * vec4(ripples.x, ripples.y, -ripples.x, 0);
    float sparkle = clamp(1.0 - 260.0 * dot(glint, glint), 0.0, 1.0);
    return mix(colour, reflection, waterReflectance(facing)) + directLight * (1.4 * open * sparkle * sparkle);
}

vec3 throughVeil(vec3 colour, Veil veil, vec4 point, vec4 direction, float open) {
    vec3 tint = veilTint(veil.kind), light = CAVE_LIGHT + open * (skyLight + 0.5 * directLight);
    vec4 part = abs(fract(point) - 0.5) * (1.0 - axisMask(veil.axis));
    if (isLadderKind(veil.kind)) {
        bool wood = veil.axis != 1 && (abs(part.y - 0.25) < 0.05 || max(part.x, part.z) > 0.42);
        return wood ? tint * light * 0.7 : colour;
    }
    float grazing = 1.0 - abs(dot(direction, axisMask(veil.axis)));
    return mix(colour * tint, tint * light, 0.06 + 0.4 * grazing * grazing * grazing);
}

// Markers and flares, and the water that the eye is in. Each orb is a place, and then a colour and a size.
uniform vec4 orbs[2 * MAX_ORBS + 1];

vec3 withEffects(vec3 colour, vec4 direction, float distance) {
    for (int n = 0; n < int(orbs[2 * MAX_ORBS].x); n++) {
        vec4 toOrb = orbs[2 * n] - eye, look = orbs[2 * n + 1];
        vec4 miss = toOrb - direction * clamp(dot(toOrb, direction), 0.0, distance);
        float near = max(1.0 - dot(miss, miss) * look.a, 0.0);
        colour += look.rgb * (near * near) + (look.rgb + 0.5) * smoothstep(0.89, 0.92, near);
    }
    float underWater = direction.y > 0.0 ? min(distance, waterOverhead / max(direction.y, 1e-3)) : distance;
    // From below, the surface shimmers, and at a low angle it hides the world above.
    vec2 ripples = ripplesAt(eye + underWater * direction, underWater);
    float clear = clamp(2.6 * direction.y - 0.25 + 0.09 * ripples.x + 0.06 * ripples.y, 0.0, 1.0);
    vec3 surface = (skyLight + directLight) * vec3(0.1, 0.3, 0.36) * (1.0 + 0.14 * ripples.y);
    vec3 submerged = throughWater(underWater < distance ? mix(surface, colour, 0.8 * clear) : colour, 0.6 * underWater, 1.5 * (skyLight + 0.8 * directLight));
    return waterOverhead > 0.0 ? submerged : colour;
}

// What `--hits` saves: the cell in which the ray ends, or else the face and the steps taken.
uniform bool reportCells;

vec4 hitRecord(bool found, Face face, vec4 point, int steps) {
    vec4 inside = point - (float(face.side & 1) - 0.5) * 0.5 * axisMask(face.side >> 1);
    vec4 cell = face.level == 0 ? vec4(face.cell) : floor(inside);
    return reportCells ? cell : vec4(found ? face.side : -1, -1, steps, 1);
}
