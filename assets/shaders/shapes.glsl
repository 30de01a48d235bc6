// Free-standing shapes. Each is seven texels: centre; half sizes, or radius and then -1; material; axes.
#if SHAPES
uniform usampler2D shapeLists;
uniform samplerBuffer shapes;

vec4 shapeCentre(int shape) { return texelFetch(shapes, 7 * shape) - homeCorner; }
vec4 shapeSize(int shape) { return texelFetch(shapes, 7 * shape + 1); }
uint shapeKind(int shape) { return uint(texelFetch(shapes, 7 * shape + 2).x); }

mat4 shapeAxes(int shape) {
    int first = 7 * shape + 3;
    return mat4(
        texelFetch(shapes, first), texelFetch(shapes, first + 1),
        texelFetch(shapes, first + 2), texelFetch(shapes, first + 3));
}

// Where the ray enters the shape, or FAR; and the normal there.
float enter(Ray ray, int shape, out vec4 normal) {
    vec4 offset = ray.from - shapeCentre(shape), size = shapeSize(shape);
    float entry = FAR;
    normal = vec4(0);
#if SPHERES
    if (size.y < 0.0) {
        float closest = -dot(offset, ray.way);
        vec4 miss = offset + closest * ray.way;
        float room = size.x * size.x - dot(miss, miss);
        if (room > 0.0) entry = closest - sqrt(room);
        normal = (offset + entry * ray.way) / size.x;
    }
#endif
#if BOXES
    if (size.y > 0.0) {
        mat4 axes = shapeAxes(shape);
        vec4 way = ray.way * axes;
        vec4 pace = 1.0 / mix(way, vec4(1e-20), lessThan(abs(way), vec4(1e-12)));
        vec4 middles = -(offset * axes) * pace, spans = size * abs(pace), entries = middles - spans;
        float near = most(entries);
        if (near < least(middles + spans)) entry = near;
        normal = axes * (-sign(pace) * vec4(firstOf(equal(entries, vec4(near)))));
    }
#endif
    return entry;
}
#endif
