// The sun's light and its shadows. game/world/sunlight.py explains the prisms.
const float SUN_LIFT = 5e-4;  // from a surface, into the cell before it

// The share of the sun's light that a surface gets. It only grazes a face that is turned to ana or kata.
float sunward(vec4 normal) {
    return clamp(dot(normal, sign(TO_SUN) * vec4(0.78, 1, 0.6, 0)) + 0.36 * normal.w * normal.w, 0.0, 1.1);
}

// The bit of the prism that holds a point.
int prismAt(vec4 point) {
    vec3 part = fract(point.xyz * sign(TO_SUN.xyz));
    return int(part.x > part.y) + 2 * int(part.y > part.z) + 4 * int(part.z >= part.x) - 1;
}

uint prismsIn(vec4 cell) { return litPrisms(wordAt(baked, indexOf(clamp(cell, gridLow - 1.0, gridHigh), strides))); }

// 1 where no block lies between a point and the sun.
float sunPastBlocks(vec4 point) { return float(int(prismsIn(floor(point))) >> prismAt(point) & 1); }

// Shapes' shadows are baked as finely as the cells, except that high quality traces those that are compiled in.
#define tracesSun (SUN_RAYS == 1 && quality == HIGH)

#if SUN_RAYS
bool castsShadow(Shape shape) { return !hasAny(materialOf(shape.material), IS_GLASS | IS_LAMP); }

// Whether the line to the sun passes within `margin` of the shape.
bool shadedBy(Shape shape, vec4 point, float margin) {
    vec2 span = intersect(point, TO_SUN, shape, margin);
    return castsShadow(shape) && span.x < span.y && span.y > 0.0 && (margin > 0.0 || span.x > 0.0);
}
#endif

float sunPastShapes(vec4 point) {
    bool shaded = false;
#if SUN_RAYS
#define SHADE(number, shape) shaded = shadedBy(shape, point, 0.0) || shaded;
    EACH_SHAPE(SHADE)
#endif
    return shaded && tracesSun ? 0.0 : 1.0;
}
