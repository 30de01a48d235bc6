// A tile that shows one plane, or the sky. Nothing is walked, and its light is blended from its corners.
flat in vec3 place, depth;
flat in mat3x4 onPlane;
flat in mat4x3 falling, added;
flat in vec4 sharpness, strength, coat, normal, pixel, panes;
flat in vec3 tint;
flat in ivec2 codes;

out vec4 result;

// The lattice is its own mirror image, so a pane's seams lie where they would with no mirrors in the way.
float seamsAlong(vec4 way) {
    vec4 gaps = panes;
    int axes = codes.y;
    Seams seams = Seams(0.0, SEAM_STRENGTH);
    do {
        vec4 across = axisNumber(axes & 3), point = eye + way * (gaps.x / abs(dot(way, across)));
        vec4 span = LINE_WIDTH * max(inking, 1.0) * fwidth(point);
        addSeam(seams, lineAt(pixelsToEdge(abs(point - round(point)), across, span), most(span)));
        gaps = vec4(gaps.yzw, 0);
        axes >>= 2;
    } while (gaps.x > 0.0);
    return panes.x > 0.0 ? seams.cover : 0.0;
}

void main() {
    vec2 inTile = gl_FragCoord.xy - place.xy;
    vec4 way = wayThrough(gl_FragCoord.xy - halfSize), terms = vec4(1, inTile, inTile.x * inTile.y);
    vec3 colour = added * terms;
    Surface surface = Surface(0.0, vec4(-1), normal, uint(codes.x), 0u, -1, NO_SHAPE);
#if SORT & WALLED
    vec4 projected = onPlane * terms.xyz;
    vec3 inFace = projected.xyz * (1.0 / projected.w), cell = floor(inFace), inCell = inFace - cell;
    surface.cell = fromFace(cell, abs(normal), place.z) - max(normal, 0.0);
    Detail detail = Detail(sharpness, strength);
    float pixels = pixelsToRim(min(inCell, 1.0 - inCell), detail);
    vec3 reflected = vec3((SORT & BARE) == 0 ? grainAt(cell, inCell, pixels, detail) : 1.0);
#if SORT & BANDED
    vec3 glow = vec3(0);
    reflected = (quality == LOW ? vec3(1) : reflected) * coat.rgb;
    addFrieze(surface, fromFace(inFace, abs(normal), place.z), pixel, reflected, glow);
    colour += tint * glow;
#elif SORT & GLAZED
    if (quality == LOW) reflected = vec3(1);
#endif
    colour += falling * terms * (reflected * (1.0 - coat.a * edgeAt(pixels, detail)));
#endif
#if STARS && (SORT == SKY || SORT & GLAZED)
    if (surface.kind == OUTSIDE) colour += tint * stars(normalize(way));
#endif
#if SORT & GLAZED
    colour = withSeams(colour, seamsAlong(way));
#endif
    result = vec4(shown(colour), 1);
#if HITS
    result = reportCells ? surface.cell : vec4(surface.kind == OUTSIDE ? -1 : faceOf(normal), -1, 1, 0);
#endif
#if DEPTH
    gl_FragDepth = dot(depth, terms.xyz);
#endif
}
