// Free-standing shapes. Each is seven texels: centre; half sizes, or radius and then -1; material; axes.
#if SHAPES
#if BINNED
uniform Words shapeLists;
uniform samplerBuffer shapes;

vec4 shapeRow(int shape, int row) { return texelFetch(shapes, 7 * shape + row); }
#else
// A handful of shapes are compiled in, and every ray tries them all: that is quicker than finding them.
const vec4 SHAPE_TABLE[] = vec4[](SHAPE_ROWS);

vec4 shapeRow(int shape, int row) {
    vec4 value = SHAPE_TABLE[row];
#define CHOOSE(n) if (shape == n) value = SHAPE_TABLE[7 * n + row];
    EACH_SHAPE(CHOOSE)
    return value;
}
#endif

vec4 shapeCentre(int shape) { return shapeRow(shape, 0) - homeCorner; }
vec4 shapeSize(int shape) { return shapeRow(shape, 1); }
uint shapeKind(int shape) { return uint(shapeRow(shape, 2).x); }

mat4 shapeAxes(int shape) {
    return mat4(shapeRow(shape, 3), shapeRow(shape, 4), shapeRow(shape, 5), shapeRow(shape, 6));
}

// Where a line enters and leaves the shape, grown by `margin`. If it misses, it leaves no later than it enters.
vec2 crossing(vec4 from, vec4 way, int shape, float margin) {
    vec4 size = shapeSize(shape), offset = shapeCentre(shape) - from;
    vec2 span = vec2(FAR);
#if SPHERES
    if (size.y < 0.0) {
        float closest = dot(offset, way), radius = max(size.x + margin, 0.0);
        vec4 miss = offset - closest * way;
        span = closest + vec2(-1, 1) * sqrt(max(radius * radius - dot(miss, miss), 0.0));
    }
#endif
#if BOXES
    if (size.y > 0.0) {
        mat4 axes = shapeAxes(shape);
        vec4 local = way * axes;
        vec4 pace = 1.0 / mix(local, vec4(1e-20), lessThan(abs(local), vec4(1e-12)));
        vec4 middles = offset * axes * pace, spans = (size + margin) * abs(pace);
        span = vec2(most(middles - spans), least(middles + spans));
    }
#endif
    return span;
}

// Where the ray enters the shape, or FAR.
float enter(Ray ray, int shape) {
    vec2 span = crossing(ray.from, ray.way, shape, 0.0);
    return span.x < span.y ? span.x : FAR;
}

vec4 shapeNormal(int shape, vec4 point) {
    vec4 offset = point - shapeCentre(shape), size = shapeSize(shape);
    vec4 normal = offset / size.x;
#if BOXES
    if (size.y > 0.0) {
        mat4 axes = shapeAxes(shape);
        vec4 local = offset * axes, beyond = abs(local) - size;
        normal = axes * (sign(local) * vec4(firstOf(equal(beyond, vec4(most(beyond))))));
    }
#endif
    return normal;
}
#endif
