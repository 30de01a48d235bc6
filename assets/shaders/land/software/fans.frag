// Shades a pixel from what its fan found: see game/render/land/software/fans.py. It walks no ray.
// SKY, LAND, WATER and EFFECTS say what the tiles of this pass may show.
uniform usamplerBuffer opaqueLayer, waterLayer, veilLayer, reflectedLayer;
uniform sampler2D faceRecords, faceCorners, faceColours, clouds;
out vec4 result;

#define pitch VIEW[VIEW_ROWS].xy  // its cosine and its sine
#define focalLength VIEW[VIEW_ROWS].z  // in pixels
#define mirrorHeight VIEW[VIEW_ROWS].w  // of the water whose reflections were cast
#define density VIEW[VIEW_ROWS + 1].x  // fans and rows, for each unit of azimuth and elevation
#define firstRow VIEW[VIEW_ROWS + 1].y
#define gridSize VIEW[VIEW_ROWS + 1].zw

// The fan and the row, as `azimuth` and `elevation` in fan_records.py.
vec2 gridPlace(vec2 pixel) {
    float aside = abs(pixel.x), ahead = focalLength * pitch.x - pixel.y * pitch.y;
    float up = focalLength * pitch.y + pixel.y * pitch.x, longest = max(max(aside, abs(ahead)), 1e-6);
    float azimuth = aside >= abs(ahead) ? 2.0 - ahead / longest : ahead > 0.0 ? aside / longest : 4.0 - aside / longest;
    float steepest = max(abs(up), longest), slope = min(abs(up), longest) / steepest;
    float elevation = abs(up) > longest ? 2.0 - slope : slope;
    return vec2(pixel.x < 0.0 ? -azimuth : azimuth, up < 0.0 ? -elevation : elevation) * density + vec2(0.5 * gridSize.x, -firstRow);
}

int indexOf(vec2 place) {
    ivec2 whole = ivec2(clamp(place, vec2(0), gridSize - 1.0));
    return whole.x * int(gridSize.y) + whole.y;
}

ivec2 texelOf(int face) { return ivec2(face & 255, face >> 8); }
vec4 unpackCorners(float packed_) { return vec4((ivec4(int(packed_)) >> ivec4(0, 6, 12, 18)) & 63) / 63.0; }

Veil unpackVeil(uint code) {
    int axis = int(code) >> 8 & 3;
    return Veil(int(code) >> 10, axis, float((int(code) & 255) - (axis == 1 ? 0 : 128)));
}

vec3 cloudsAt(vec2 pixel) {
    vec3 roots = texture(clouds, pixel / (SKY_SHRINK * ceil(2.0 * halfSize / SKY_SHRINK))).rgb;
    return 2.0 * roots * roots;
}

void main() {
    vec2 pixel = gl_FragCoord.xy - halfSize;
    vec4 direction = directionThrough(pixel);
    float ahead = inversesqrt(dot(direction, direction)), distance = 1e4;
    direction *= ahead;
    vec3 colour = vec3(0);

#if SKY || WATER
    vec3 cloudy = cloudsAt(gl_FragCoord.xy);
#endif
#if SKY
    vec3 beyond = colour = beyondTheLand(cloudy, direction);
#endif

#if LAND
    vec2 place = gridPlace(pixel);
    int index = indexOf(place), number = int(texelFetch(opaqueLayer, index).r);
    ivec4 record = ivec4(texelFetch(faceRecords, texelOf(number), 0));
    vec4 corners = texelFetch(faceCorners, texelOf(number), 0);
    int flags = record.y, halves = flags >> 12 & 3;
    ivec4 cell = ivec4(((ivec3(record.x) >> ivec3(16, 8, 0)) & 255) - 128, flags & 127).xwyz;
    Face face = Face(cell, flags >> 10 & 3, flags >> 7 & 7, halves == 1 ? A_LOWER_HALF : halves == 2 ? AN_UPPER_HALF : 0);
    FaceLight light = FaceLight(
        unpackCorners(corners.x), unpackCorners(corners.y), unpackCorners(corners.z), unpackCorners(corners.w),
        vec2(flags >> 14 & 1, flags >> 15 & 1), flags >> 16 & 7, (flags & 1 << 19) != 0
    );
    vec3 roots = vec3((ivec3(record.z) >> ivec3(16, 8, 0)) & 255) / 255.0;
    float tone = 0.93 + float(flags >> 21) / 50.0;
    Paint paint = Paint(record.w & 255, roots * roots, tone, (flags & 1 << 20) != 0, (record.w & 256) != 0, record.w >= 512);
    vec4 offset;
    vec3 surface = surfaceColour(face, paint, light, eye, direction, offset);
    distance = number == 0 ? 1e4 : length(offset);
    surface = inHaze(surface, direction, min(distance, 336.0));
#if SKY
    colour = mix(surface, colour, number == 0 ? 1.0 : fadeOf(offset));
#else
    colour = surface;
#endif
    float open = number == 0 ? 1.0 : opennessOf(light);
#endif

#if WATER
    Veil water = unpackVeil(texelFetch(waterLayer, index).r);
    float toWater = distanceTo(water, eye, direction);
    vec2 ripples = ripplesAt(eye + min(toWater, 400.0) * direction, toWater);
    // Reflections are cast in every other fan, with the rows upside down.
    vec2 shifted = place + RIPPLE_ANGLE * density * vec2(0.4 * ripples.x, -ripples.y);
    int reflected = int(texelFetch(reflectedLayer, indexOf(vec2(2.0 * floor(0.5 * shifted.x), gridSize.y - shifted.y))).r);
    bool showsLand = reflected != 0 && water.axis == 1 && water.plane == mirrorHeight;
    vec3 reflection = showsLand ? texelFetch(faceColours, texelOf(reflected), 0).rgb : cloudy * open;
    vec3 wet = waterColour(colour, distance - toWater, reflection, water, direction, ripples, open);
    wet = inHaze(wet, direction, min(toWater, 336.0));
#if SKY
    wet = mix(wet, beyond, fadeOf(min(toWater, 1e4) * direction));
#endif
    if (toWater < distance) colour = wet;
#endif

#if EFFECTS
    Veil veil = unpackVeil(texelFetch(veilLayer, index).r);
    float toVeil = distanceTo(veil, eye, direction);
    if (toVeil < distance) colour = throughVeil(colour, veil, eye + toVeil * direction, direction, open);
    colour = withEffects(colour, direction, distance);
#endif

#if HITS && LAND
    result = hitRecord(number != 0, face, eye + offset, 1);
#elif HITS
    result = vec4(-1, -1, 1, 1);
#else
    result = vec4(toneMap(colour), 1);
#endif
#if DEPTH
    gl_FragDepth = depthAt(distance * ahead);
#endif
}
