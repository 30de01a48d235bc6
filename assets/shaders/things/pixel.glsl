// The last steps for a pixel of a reflection or a ghost.
flat in vec4 parameters;
#define mirroredIn parameters.xy
#define lineWidth parameters.z
#define ghost parameters.w  // its strength, negative for kata

out vec4 result;

#if LAYER == REFLECTED
// A reflection shows only where the ray meets a mirror block, and goes on from there to the thing itself.
void showInMirror(vec4 colour, vec3 inCamera) {
    float path = length(inCamera);
    vec4 direction = viewFrame * vec4(inCamera / path, 0), axis = axisOf(mirroredIn);
    float slope = dot(direction, axis), straight = (mirroredIn.y - dot(eye, axis)) / slope;
    vec4 hit = eye + straight * direction, inward = 1e-3 * sign(slope) * axis;
    uint mirror = materialAt(floor(hit + inward));
    bool visible = straight > 0.0 && straight < path && hasAny(mirror, IS_MIRROR);
    vec3 share = transmittance(hit - inward, reflect(direction, axis), visible ? path - straight - 0.05 : 0.0, true);
    if (!visible || share == vec3(0) || colour.a < 0.01) discard;
    result = vec4(colour.rgb * sqrt(share * paintOf(mirror).rgb), colour.a);
    // The section wrote the mirror's own depth, so reflections keep their order in a thin layer before it.
    gl_FragDepth = depthAt(inCamera.z * straight / path * (0.997 - 0.008 * straight / path));
}
#endif

// Ana is filled and kata hollow, as their symbols are.
// `pixels` is how far off the ghost's outline is, and `inkStrength` how strong that is here.
vec4 ghostPixel(vec3 colour, float pixels, float inkStrength, float fill, float path) {
    // The line is light within and dark at its sides, so that it shows against anything.
    float line = inkStrength * clamp(0.5 + 1.45 * lineWidth - pixels, 0.0, 1.0);
    vec3 drawn = mix(0.8 * colour, 0.45 + 0.55 * colour, clamp(0.5 + 0.7 * lineWidth - pixels, 0.0, 1.0));
    // A lattice of small triangles that point the way of the symbol.
    vec2 pitch = lineWidth * vec2(24, 21), at = gl_FragCoord.xy / pitch;
    at = (fract(vec2(at.x + 0.5 * floor(at.y), at.y)) - 0.5) * pitch * vec2(1, sign(ghost));
    float inside = 2.3 * lineWidth - max(0.866 * abs(at.x) + 0.5 * at.y, -at.y);
    float mark = clamp(ghost > 0.0 ? 0.5 + inside : 1.05 - abs(inside + 0.2), 0.0, 1.0);
    float strength = abs(ghost), fillOpacity = strength * fill * (ghost > 0.0 ? 0.16 + 0.22 * mark : 0.1 + 0.28 * mark);
    float opacity = mix(fillOpacity, 0.75 * sqrt(strength) * min(3.0 * strength, 1.0), line);
    opacity = min(opacity, 0.95) * smoothstep(0.25, 1.0, path);
    vec3 fillColour = mix(colour, vec3(1), (ghost > 0.0 ? 0.5 : 0.25) * mark);
    return vec4(mix(fillColour, drawn, line / (line + fillOpacity * (1.0 - line) + 1e-6)), opacity);
}

// An outline is whole for ana, and dashed for kata. `along` counts dashes.
float dashes(float along, float perPixel) {
    return ghost > 0.0 ? 1.0 : clamp(0.5 + (0.3 - abs(fract(along + 0.5) - 0.5)) / perPixel, 0.0, 1.0);
}
