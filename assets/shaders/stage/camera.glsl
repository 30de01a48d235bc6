// What the shaders of a puzzle's scenes share. The camera has no perspective.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform samplerBuffer rows;  // a few texels for each instance
uniform vec3 eye[3];         // rightward, upward and away
uniform vec2 pixel;          // its size in the scene, and in layout units
in vec4 p3d_Vertex;

vec2 inPixels(vec3 span) {
    return vec2(dot(span, eye[0]), dot(span, eye[1])) / pixel.x;
}

// The pixels from the centre of a parallelogram to each pair of its sides.
vec2 halfSizeInPixels(vec3 u, vec3 v) {
    vec2 a = inPixels(u), b = inPixels(v);
    return abs(a.x * b.y - a.y * b.x) / max(vec2(length(b), length(a)), 1e-4);
}

// `depthBias` brings a point toward the eye, to win the depth test against what it lies on.
vec4 project(vec3 point, float depthBias) {
    return p3d_ModelViewProjectionMatrix * vec4(point - depthBias * eye[2], 1);
}
