// The section's projection, for whatever stands in it. Define NEAR as in game/render/section/projection.py.
// Points are as the eye sees them: x to the right, y up and z ahead, in cells.
uniform vec2 lens;  // how far ahead a point is when it lies one cell aside and on the rim of the picture

// For gl_Position, from (p3d_ModelMatrix * p3d_Vertex).xyz. The camera of the scene gives the same.
vec4 project(vec3 seen) { return vec4(seen.xy * lens, seen.z - 2.0 * NEAR, seen.z); }
