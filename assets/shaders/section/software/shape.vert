// Places the polygons that cover a fixed shape's section: a hexagon before a ball, or one for each cell of a box.
uniform samplerBuffer shapes;
uniform vec4 ana[1];
in vec4 p3d_Vertex;  // the numbers of the shape, of its cell, and of the corner
flat out vec4 shapeRows[7];
flat out vec4 cellNormal, boxNormal;  // in the world, and in the box's frame
out vec4 inBox;
flat out vec2 numberAndGap;  // the shape's number, and how far the cell's hyperplane is from the eye

const vec4 UNSEEN = vec4(4, 0, 0, 1);

// Right, up and ahead of the eye.
vec3 seenAt(vec4 offset) {
    return vec3(dot(offset, normalize(rightward)), dot(offset, normalize(upward)), dot(offset, forward));
}

// Where faces are flush, a shape gives way to blocks and to earlier shapes, and glass to all, by a few steps of depth.
vec4 placed(vec3 seen) {
    float behind = 8e-7 * (4.0 + p3d_Vertex.x + 64.0 * BLENDED + 2.0 * DEPTH_ONLY);
    return vec4(seen.xy / (length(upward) * halfSize), seen.z * (1.0 + behind) - 2.0 * NEAR, seen.z);
}

// The hexagon lies round the cone of rays that touch the ball's section.
vec4 ballCorner(vec4 centre, float radius, int corner) {
    vec3 middle = seenAt(centre), toward = normalize(middle);
    float squared = radius * radius - dot(centre, ana[0]) * dot(centre, ana[0]), tangent = dot(middle, middle) - squared;
    if (squared <= 0.0 || tangent <= 0.0) return UNSEEN;
    vec3 sideways = normalize(cross(toward, abs(toward.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    float angle = radians(60.0) * float(corner);
    vec3 aside = cos(angle) * sideways + sin(angle) * cross(toward, sideways);
    return placed(sqrt(tangent) * toward + 1.17 * sqrt(squared) * aside);
}

// Six paths climb along a cube's edges from its lowest corner in ana to its highest, one for each order of its
// three axes. Each crosses the slice once, and in this sequence they go round the cube's section.
const vec3 ORDERS[6] = vec3[](vec3(0, 1, 2), vec3(0, 2, 1), vec3(1, 2, 0), vec3(2, 1, 0), vec3(2, 0, 1), vec3(1, 0, 2));

vec4 boxCorner(vec4 centre, vec4 size, mat4 axes, int cell, int corner) {
    vec4 tilt = size * (ana[0] * axes), axisMask = axisNumber(cell >> 1);
    vec4 uphill = mix(vec4(1), vec4(-1), lessThan(tilt, vec4(0))), climbs = max(abs(tilt), 1e-9);
    float upper = float(cell & 1), whole = dot(climbs, vec4(1));
    float level = 0.5 * (whole - dot(centre, ana[0])) + 1e-6, inCell = level - upper * dot(climbs, axisMask);
    boxNormal = axisMask * uphill * (2.0 * upper - 1.0);
    cellNormal = axes * boxNormal;
    numberAndGap.y = -dot(cellNormal, centre) - dot(size, axisMask);
    if (numberAndGap.y <= 0.0 || inCell <= 0.0 || inCell >= whole - dot(climbs, axisMask)) return UNSEEN;

    // The cell's own axis is climbed first or last, so cells that share a corner work it out alike, with no crack.
    vec3 order = ORDERS[corner];
    vec4 turns = vec4(order.x, cell < 2 ? order.x : order.y, cell < 6 ? order.y : order.z, order.z);
    turns = mix(turns, vec4(3.0 - 4.0 * upper), axisMask);
    vec4 before = climbs * mat4(
        lessThan(turns, turns.xxxx), lessThan(turns, turns.yyyy), lessThan(turns, turns.zzzz), lessThan(turns, turns.wwww)
    );
    vec4 climbed = clamp((level - before) / climbs, 0.0, 1.0);
    inBox = uphill * size * (2.0 * climbed - 1.0);
    return placed(seenAt(centre + axes * inBox));
}

void main() {
    ivec3 numbers = ivec3(p3d_Vertex.xyz);
    for (int n = 0; n < 7; n++) shapeRows[n] = texelFetch(shapes, 7 * numbers.x + n);
    vec4 centre = shapeRows[0] - homeCorner - eye;
    numberAndGap = vec2(numbers.x, 0);
    cellNormal = boxNormal = inBox = vec4(0);
#if ROUND
    gl_Position = ballCorner(centre, shapeRows[1].x, numbers.z);
#else
    mat4 axes = mat4(shapeRows[3], shapeRows[4], shapeRows[5], shapeRows[6]);
    gl_Position = boxCorner(centre, shapeRows[1], axes, numbers.y, numbers.z);
#endif
    if (drawMask == 0) gl_Position = UNSEEN;
    passViewOn();
}
