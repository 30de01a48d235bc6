// One pixel for each tile. If all the tile's rays cross the same planes and end on one plane of like blocks,
// or in the sky, and its light is smooth, a small shader can draw it. Otherwise it is mixed.
out vec4 results[5];  // see survey_results.glsl
uniform int shapeCount;  // they are not compiled in, so that many worlds can share this shader
uniform vec4 occluders[1];  // the shapes that are likeliest to hide whole tiles, or -1
uniform bool polygons;  // whether the shapes are to be drawn over the tiles, by shape.frag

const int MAX_PANES = 4, MAX_LEGS = 16;
const float MAX_TILE_SPAN = 1.6;  // cells that a tile may span: baked light has no finer detail
const Transparent SEEN_THROUGH = Transparent(IS_OUTSIDE, vec4(FAR));

// The beam's course from the eye, by way of glass and mirrors.
struct BeamPath {
    TileCode code;
    BeamHit end;
    vec4 apex, panes;
    float firstGap;
    float clearDepth;  // how far ahead there is only air
    vec3 tint;
    vec4 transmitted;  // the share of light that gets through, at each corner
    mat4x3 fresnel;
};

int axisOf(vec4 normal) { return int(dot(abs(normal), vec4(0, 1, 2, 3))); }

bool nearShapes(Beam beam, BeamHit end) {
    bool near = false;
#if SHAPES && !BINNED
    Cone cone = coneThrough(beam.apex, beam.direction);
    float start = minComponent(cone.direction * (beam.origin - atEachCorner(beam.apex)));
    float stop = end.material == OUTSIDE ? FAR : maxComponent(lengthsOf(end.at - atEachCorner(beam.apex)));
    int n = 0;
    do {
        near = meets(spanIn(cone, shapeNumber(n), 1.0), start, stop) || near;
    } while (++n < shapeCount && !polygons);
#endif
    return near && !polygons;
}

// Whether a polygon will hide the whole tile. A shape is convex, so it is enough to try the corners.
bool occluded(mat4 directions, float clearDepth) {
    bool hidden = false;
#if SHAPES && !BINNED
    vec4 spans = lengthsOf(directions);
    for (int n = 0; n < 4; n++) {
        Shape shape = shapeNumber(max(int(occluders[0][n]), 0));
        vec4 entries;
        for (int corner = 0; corner < 4; corner++) {
            entries[corner] = entryDistance(rayAlong(eye, directions[corner] / spans[corner]), shape) / spans[corner];
        }
        bool inFront = minComponent(entries) > 2.0 * NEAR && maxComponent(entries) < clearDepth;
        hidden = hidden || (occluders[0][n] >= 0.0 && inFront);
    }
#endif
    return hidden && polygons;
}

bool clearOfFrame(BeamHit end) {
    CellBox wider = boxAround(end.at, frameWidths() + MARGIN);
    wider = layerOf(wider, bvec4(end.normal), end.beyond.low);
    return uniformMaterial(wider, SEEN_THROUGH, wider) == end.material;
}

// The loop tests at the top, since on llvmpipe only then do its results outlast the neighbours' passes.
BeamPath followBeam(mat4 directions) {
    Beam beam = Beam(eye, atEachCorner(eye), directions);
    BeamHit end = BeamHit(AIR, 0.0, vec4(0), directions, ANYWHERE);
    BeamPath beamPath = BeamPath(TileCode(0, 0, 0, 0, 0), end, eye, vec4(0), FAR, 0.0, vec3(1), vec4(1), mat4x3(0));
    CellBox bounds = ANYWHERE;
    uint medium = AIR;
    int legs = 0, panes = 0, bounces = 0;
    bool continuing = true;
#if GLASS || MIRRORS
    while (continuing)
#endif
    {
        end = sweep(beam, bounds, medium, SEEN_THROUGH, FAR);
        if (legs++ == 0) beamPath.clearDepth = end.t;
        bool plane = end.material != NOT_UNIFORM && end.material != OUTSIDE;
        bool glass = GLASS == 1 && plane && hasAny(end.material, IS_GLASS) && end.material != medium;
        bool mirror = MIRRORS == 1 && plane && hasAny(end.material, IS_MIRROR);
        bool passes = glass || mirror || (GLASS + MIRRORS > 0 && (end.material == AIR || end.material == medium));
        bool picked = plane && overlap(end.beyond, CellBox(aimLow, aimHigh));
        bool exhausted = legs > MAX_LEGS || (glass && panes == MAX_PANES) || (mirror && bounces == MAX_BOUNCES);
        if (nearShapes(beam, end) || picked || exhausted) end.material = NOT_UNIFORM;
#if MIRRORS
        if (!clearOfFrame(end) && mirror || mirror && medium != AIR) end.material = NOT_UNIFORM;
#endif
        continuing = passes && end.material != NOT_UNIFORM;

        float gap = dot(end.normal, beam.apex - end.at[0]);
        if (plane && (mirror || !passes) && bounces == 0) {
            beamPath.firstGap = gap;
            beamPath.code.firstAxis = axisOf(end.normal);
        }
        if (glass || mirror) {
            vec4 fresnel = fresnelOf(end.material, abs(end.normal * beam.direction) / lengthsOf(beam.direction));
            beamPath.tint *= paintOf(end.material).rgb;
            beamPath.fresnel += outerProduct(beamPath.tint * roomLight(), beamPath.transmitted * fresnel);
            beamPath.transmitted *= 1.0 - fresnel;
        }
        if (glass) {
            beamPath.panes += gap * axisNumber(panes);
            beamPath.code.paneAxes |= axisOf(end.normal) << 2 * panes++;
        }
        bounds = layerOf(ANYWHERE, bvec4(end.normal), end.beyond.low + (mirror ? end.normal : vec4(0)));
        if (mirror) {
            beam.apex -= 2.0 * gap * end.normal;
            beamPath.code.flips ^= 1 << axisOf(end.normal);
            bounces++;
        } else {
            medium = end.material;
        }
        beam = Beam(beam.apex, end.at, end.at - atEachCorner(beam.apex));
    }
    beamPath.end = end;
    beamPath.apex = beam.apex;
    return beamPath;
}

// Sets `litBy` for the whole tile, and says whether the edge of a shadow may cross it.
bool shadowEdge(BeamHit end) {
    mat4 lifted = end.at + atEachCorner(2.0 * SURFACE_OFFSET * end.normal);
    bool edge = false;
    int n = 0;
    do {
        vec4 source = spots[2 * n];
        mat4 toward = atEachCorner(source) - lifted;
        float nearest = minComponent(lengthsOf(toward)) - MAX_TILE_SPAN;
        bool shines = n < spotCount && dot(end.normal, toward[0]) > 0.0 && nearest < SPOT_REACH && end.material < OUTSIDE;
        Transparent clear = Transparent(IS_OUTSIDE | IS_GLASS, floor(source));
        uint material = sweep(Beam(source, lifted, toward), ANYWHERE, AIR, clear, shines ? 1.0 : 0.0).material;
        bool lit = material == OUTSIDE, dark = material < OUTSIDE && hasAny(material, IS_MATTE | IS_MIRROR);
#if SHAPES && !BINNED
        Cone cone = coneThrough(source, -toward);
        float farthest = maxComponent(lengthsOf(toward));
        int number = 0;
        do {
            Shape shape = shapeNumber(number);
            vec2 grown = spanIn(cone, shape, 1.0), shrunk = spanIn(cone, shape, -1.0);
            bool glows = hasAny(materialOf(shape.material), IS_LAMP);
            if (!hasAny(materialOf(shape.material), IS_GLASS) && !(glows && grown.x < 0.0)) {
                lit = lit && !meets(grown, 0.0, farthest);
                dark = dark || (!glows && meets(shrunk, 0.0, nearest));
            }
        } while (++number < shapeCount && shines);
#endif
        litBy |= int(shines && lit) << n;
        edge = edge || (shines && !lit && !dark);
    } while (++n < spotCount);
    return edge;
}

// Whether the edge of a shadow that the sun casts may cross a tile which shows one plane.
bool sunShadowEdge(BeamHit end) {
    mat4 lifted = end.at + atEachCorner(SUN_LIFT * end.normal);
    bool shines = end.material < OUTSIDE && sunward(end.normal) > 0.0;
    vec4 low = floor(lowest(lifted)), sides = shines ? clamp(floor(highest(lifted)) - low + 1.0, 1.0, 3.0) : vec4(1);
    vec4 places = vec4(1, sides.x, sides.x * sides.y, sides.x * sides.y * sides.z);
    // The prisms that touch the face: those whose rays cross its axis last.
    uint touching = uint(dot(abs(end.normal), vec4(40, 17, 6, 63))), anyLit = 0u, allLit = touching;
    float n = 0.5;
    do {
        uint prisms = prismsIn(low + floor(fract(n / (places * sides)) * sides)) & touching;
        anyLit |= prisms;
        allLit &= prisms;
    } while (++n < places.w * sides.w);
    ivec4 corners = ivec4(prismAt(lifted[0]), prismAt(lifted[1]), prismAt(lifted[2]), prismAt(lifted[3]));
    bool edge = anyLit != 0u && allLit != touching && !(sides == vec4(1) && corners == corners.xxxx);
#if SUN_RAYS
    float reach = distance(highest(lifted), lowest(lifted)) + SURFACE_OFFSET;
    int number = 0;
    do {
        edge = (tracesSun && shadedBy(shapeNumber(number), lifted[0], reach)) || edge;
    } while (++number < shapeCount && tracesSun);
#endif
    return shines && edge;
}

// Orbs have sharp cores, and a far halo may be smaller than the gaps between the samples of light.
bool nearSmallGlow(mat4 directions) {
    Cone cone = coneThrough(eye, directions);
    bool near = false;
    for (int n = 0; n < HALOES; n++) {
        bool small = cone.slope * distance(haloAt(n), eye) > 0.3 * HALO_RADIUS && haloColour(n) != vec3(0);
        near = near || (small && touchesBall(cone, haloAt(n), HALO_RADIUS));
    }
#if FIND_ORBS
    int n = 0;
    do {
        near = near || (n < orbCount && touchesBall(cone, orbs[2 * n], inversesqrt(orbs[2 * n + 1].a)));
    } while (++n < orbCount);
#endif
    return near;
}

bool onFrieze(BeamHit end) {
#if FRIEZES
    float low = lowest(end.at).y, high = highest(end.at).y, middle = 0.5 * (low + high);
    return hasFrieze(end.material, end.normal) && abs(aboveFrieze(middle)) < 0.5 + high - middle + MARGIN;
#else
    return false;
#endif
}

struct TileLight {
    vec3 incident;  // on the surface, less what the haze takes
    vec3 air;      // the haze
    vec3 glow;
    float clarity;
};

TileLight lightThrough(vec2 at, BeamPath beamPath, float gap) {
    vec4 straight = normalize(directionThrough(at)), direction = straight * signsOf(beamPath.code.flips);
    float path = gap / abs(dot(direction, beamPath.end.normal));
    float first = beamPath.firstGap / max(abs(dot(direction, axisNumber(beamPath.code.firstAxis))), 1e-6);
    Surface surface = Surface(path, vec4(0), beamPath.end.normal, beamPath.end.material, 0u, -1, NO_SHAPE);
    float haze = hazeOn(surface, direction, path);
    TileLight lit = TileLight(
        (1.0 - haze) * lightOn(surface, beamPath.apex + path * direction, direction, path), haze * horizon(),
        glowAlong(eye, straight, first), 1.0 - haze
    );
    return beamPath.end.material == OUTSIDE ? TileLight(vec3(0), vec3(0), lit.glow, 1.0) : lit;
}

void main() {
    vec2 corner = cornerOf(tileOf(ivec2(gl_FragCoord.xy)));
    mat4 directions = mat4(
        directionThrough(corner), directionThrough(corner + vec2(TILE, 0)),
        directionThrough(corner + vec2(0, TILE)), directionThrough(corner + TILE)
    );
    BeamPath beamPath = followBeam(directions);
    BeamHit end = beamPath.end;
    bool isWall = end.material < OUTSIDE && hasAny(end.material, IS_MATTE) && hasAny(end.material, IS_WHOLE);
    bool mixed = isWall ? maxComponent(highest(end.at) - lowest(end.at)) > MAX_TILE_SPAN : end.material != OUTSIDE;
    // The planes' shaders have only what the world needed when it was loaded, and no sky in a mirror.
    mixed = mixed || (isWall ? TEXTURED_TILES == 0 && hasAny(end.material, IS_TEXTURED) : SKY_TILES == 0 || beamPath.code.flips != 0);
    mixed = mixed || reflectsScene(end.material, end.normal);
    if (mixed) end.material = NOT_UNIFORM;
#if SKY
    mixed = sunShadowEdge(end) || mixed;
#endif
#if SPOTS
    mixed = shadowEdge(end) || mixed;
#endif
    mixed = nearSmallGlow(directions) || mixed;

    // The four corners in turn, and last the middle, which shows whether blending them is good enough.
    float gap = dot(end.normal, beamPath.apex - end.at[0]);
    vec4 incident = vec4(0), added = vec4(0);
    vec3 blend = vec3(0), middle;
    TileLight lit;
    int n = 0;
    do {
        vec4 share = n < 4 ? axisNumber(n) : vec4(0.25);
        lit = lightThrough(corner + TILE * vec2(share.y + share.w, share.z + share.w), beamPath, gap);
        vec3 transmittance = beamPath.tint * dot(share, beamPath.transmitted);
        vec3 add = beamPath.fresnel * share + transmittance * lit.air + lit.glow;
        middle = 0.6 * transmittance * lit.incident + add;  // on a pale surface
        blend += n < 4 ? 0.25 * middle : vec3(0);
        incident += axisNumber(n) * packLight(transmittance * lit.incident, MAX_LIGHT);
        added += axisNumber(n) * packLight(add, WHITE);
    } while (++n < 5);
    vec3 error = 255.0 * abs(toneMap(blend) - toneMap(middle));
    mixed = mixed || !(max(error.r, max(error.g, error.b)) < (quality == LOW ? 4.0 : 1.0) * TOLERANCE);

    TileCode code = beamPath.code;
    code.tileClass = isWall ? WALL_TILE : SKY_TILE;
    if (isWall && onFrieze(end)) code.tileClass |= FRIEZE_TILE;
    if (beamPath.panes.x > 0.0) code.tileClass |= GLASS_TILE;
    code.lastAxis = axisOf(end.normal);
    float tint = packLight(beamPath.tint * beamPath.transmitted.x * lit.clarity, 1.0);
    results[0] = vec4(packCode(code), gap, beamPath.firstGap, tint);
    if (mixed) results[0] = vec4(MIXED_TILE, min(beamPath.clearDepth, 1e5), 0, 0);
    // Sky is the cheapest class that writes a depth.
    if (occluded(directions, beamPath.clearDepth)) results[0] = vec4(SKY_TILE, 0, FAR, 0);
    results[1] = beamPath.apex;
    results[2] = beamPath.panes;
    results[3] = incident;
    results[4] = added;
}
