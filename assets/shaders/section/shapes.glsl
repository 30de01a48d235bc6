// Free-standing shapes. Each is seven texels: centre; half sizes, or radius and then -1; material; axes.
struct Shape {
    vec4 centre, size;
    uint material;
    mat4 axes;
};

const Shape NO_SHAPE = Shape(vec4(0), vec4(0), 0u, mat4(0));

#if SHAPES
uniform samplerBuffer shapes;

Shape shapeFrom(vec4 centre, vec4 size, vec4 material, vec4 x, vec4 y, vec4 z, vec4 w) {
    return Shape(centre - homeCorner, size, uint(int(material.x) << 16 | int(material.y)), mat4(x, y, z, w));
}

#define SHAPE_OF(ROW) shapeFrom(ROW(0), ROW(1), ROW(2), ROW(3), ROW(4), ROW(5), ROW(6))
#define STORED_ROW(n) texelFetch(shapes, 7 * number + n)
Shape shapeNumber(int number) { return SHAPE_OF(STORED_ROW); }

// A few dozen shapes are compiled in, and every ray tries them all: that is quicker than finding them.
// EACH_SHAPE(DO) is `DO(number, shape)` for each. More than that are listed by cell.
#if BINNED
uniform Words listStarts, shapeLists;
#endif

// Where a line enters and leaves the shape, grown by `margin`. If it misses, it leaves no later than it enters.
vec2 intersect(vec4 origin, vec4 direction, Shape shape, float margin) {
    vec4 offset = shape.centre - origin;
    vec2 span = vec2(FAR);
#if SPHERES
    if (BOXES == 0 || shape.size.y < 0.0) {
        float closest = dot(offset, direction), radius = max(shape.size.x + margin, 0.0);
        vec4 miss = offset - closest * direction;
        span = closest + vec2(-1, 1) * sqrt(max(radius * radius - dot(miss, miss), 0.0));
    }
#endif
#if BOXES
    if (SPHERES == 0 || shape.size.y > 0.0) {
        vec4 local = direction * shape.axes;
        vec4 inverseDirection = 1.0 / mix(local, vec4(1e-20), lessThan(abs(local), vec4(1e-12)));
        vec4 middles = offset * shape.axes * inverseDirection, spans = (shape.size + margin) * abs(inverseDirection);
        span = vec2(maxComponent(middles - spans), minComponent(middles + spans));
    }
#endif
    return span;
}

// Where the ray enters the shape, or FAR.
float entryDistance(Ray ray, Shape shape) {
    vec2 span = intersect(ray.origin, ray.direction, shape, 0.0);
    return span.x < span.y ? span.x : FAR;
}

vec4 shapeNormal(Shape shape, vec4 point) {
    vec4 offset = point - shape.centre, normal = offset / shape.size.x;
#if BOXES
    if (SPHERES == 0 || shape.size.y > 0.0) {
        vec4 local = offset * shape.axes, beyond = abs(local) - shape.size;
        normal = shape.axes * (sign(local) * vec4(firstTrue(equal(beyond, vec4(maxComponent(beyond))))));
    }
#endif
    return normal;
}
#endif
