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

// Where the ray enters the shape, or FAR.
float enter(Ray ray, int shape) {
    vec4 size = shapeSize(shape);
    float entry = FAR;
#if SPHERES
    if (size.y < 0.0) {
        vec4 offset = shapeCentre(shape) - ray.from;
        float closest = dot(offset, ray.way);
        vec4 miss = offset - closest * ray.way;
        float room = size.x * size.x - dot(miss, miss);
        if (room > 0.0) entry = closest - sqrt(room);
    }
#endif
#if BOXES
    if (size.y > 0.0) {
        mat4 axes = shapeAxes(shape);
        vec4 way = ray.way * axes;
        vec4 pace = 1.0 / mix(way, vec4(1e-20), lessThan(abs(way), vec4(1e-12)));
        vec4 middles = (shapeCentre(shape) - ray.from) * axes * pace, spans = size * abs(pace);
        float near = most(middles - spans);
        if (near < least(middles + spans)) entry = near;
    }
#endif
    return entry;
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
