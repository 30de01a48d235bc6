// A mirror shape's polygon. The pixel is known to show that shape, so its ray is traced onward from there.
out vec4 result;

void main() {
    vec4 direction = directionThrough(gl_FragCoord.xy - halfSize);
    float inverseLength = inversesqrt(dot(direction, direction));
    direction *= inverseLength;
    Ray ray = rayFrom(eye, direction, 0.0);
    Path path = pathFromEye(inverseLength);
    Surface mirror = polygonSurface(direction);
    path.layers = glassBefore(direction, path.differential, mirror.t);
    addLayer(path.layers, mirror, samplePolygon(mirror, direction), ray);
    reflectPath(ray, path, mirror);

    Trace traced = trace(ray, path);
    traced.colour = throughLayers(traced.colour, traced.layers, direction, mirror.t);
    result = pixelValue(traced);
#if ROUND
    gl_FragDepth = depthAt(mirror.t * inverseLength);
#endif
}
