// A tile that shows one plane, or the sky. Nothing is walked, and its light is blended from its corners.
flat in vec3 place, depth;
flat in mat3x4 onPlane;
flat in mat4x3 incident, added;
flat in vec4 sharpness, strength, albedo, normal, pixel, panes;
flat in vec3 tint, gain;
flat in ivec3 codes;

out vec4 result;

// The lattice is its own mirror image, so a pane's seams lie where they would with no mirrors in the way.
float seamsAlong(vec4 direction) {
    vec4 gaps = panes;
    int axes = codes.y;
    Seams seams = Seams(0.0, SEAM_STRENGTH);
    do {
        vec4 axisMask = axisNumber(axes & 3), point = eye + direction * (gaps.x / abs(dot(direction, axisMask)));
        vec4 span = LINE_WIDTH * max(lineWeight, 1.0) * fwidth(point);
        addSeam(seams, lineAt(pixelsToEdge(abs(point - round(point)), axisMask, span), maxComponent(span)));
        gaps = vec4(gaps.yzw, 0);
        axes >>= 2;
    } while (gaps.x > 0.0);
    return panes.x > 0.0 ? seams.cover : 0.0;
}

void main() {
    vec2 inTile = gl_FragCoord.xy - place.xy;
    vec4 direction = directionThrough(gl_FragCoord.xy - halfSize), terms = vec4(1, inTile, inTile.x * inTile.y);
    vec3 colour = added * terms;
    Surface surface = Surface(0.0, vec4(-1), normal, uint(codes.x), 0u, -1, NO_SHAPE);
#if TILE_CLASS & WALL_TILE
    vec4 projected = onPlane * terms.xyz;
    vec3 inFace = projected.xyz * (1.0 / projected.w), cell = floor(inFace), inCell = inFace - cell;
    surface.cell = fromFace(cell, abs(normal), place.z) - max(normal, 0.0);
    Detail detail = Detail(albedo, sharpness, strength, gain, codes.z);
    float pixels = pixelsToRim(min(inCell, 1.0 - inCell), detail);
    vec3 reflected = (TILE_CLASS & UNTEXTURED_TILE) == 0 ? textureAt(cell, inCell, pixels, detail) : vec3(1);
#if TILE_CLASS & FRIEZE_TILE
    vec3 glow = vec3(0);
    reflected = (quality == LOW ? vec3(1) : reflected) * albedo.rgb;
    addFrieze(surface, fromFace(inFace, abs(normal), place.z), pixel, reflected, glow);
    colour += tint * glow;
#elif TILE_CLASS & GLASS_TILE
    if (quality == LOW) reflected = vec3(1);
#endif
    colour += incident * terms * (reflected * (1.0 - albedo.a * edgeAt(pixels, detail)));
#endif
#if SKY && (TILE_CLASS == SKY_TILE || TILE_CLASS & GLASS_TILE)
    skyPixel = gl_FragCoord.xy - halfSize;
    if (surface.material == OUTSIDE) colour += tint * sky(normalize(direction));
#endif
#if TILE_CLASS & GLASS_TILE
    colour = withSeams(colour, seamsAlong(direction));
#endif
    result = vec4(toneMap(colour), 1);
#if HITS
    result = reportCells ? surface.cell : vec4(surface.material == OUTSIDE ? -1 : faceOf(normal), -1, 1, 0);
#endif
#if DEPTH
    gl_FragDepth = dot(depth, terms.xyz);
#endif
}
