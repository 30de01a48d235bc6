// An instance is a ribbon that faces the eye, along a curve that bows toward `bend` and lands steeply.
flat out vec4 colour;
flat out vec2 widths;  // in pixels from the middle, to the edge of the colour and of its dark casing
out float across;

void main() {
    int first = 4 * gl_InstanceID;
    vec4 start = texelFetch(rows, first), bend = texelFetch(rows, first + 1), end = texelFetch(rows, first + 2);
    colour = texelFetch(rows, first + 3);
    float t = 0.5 + 0.5 * p3d_Vertex.y;
    vec3 span = end.xyz - start.xyz, bow = 2.0 * bend.xyz - start.xyz - end.xyz;
    vec3 point = start.xyz + mix(t, t * t * (3.0 - 2.0 * t), STEEPNESS) * span + t * (1.0 - t) * bow;
    vec2 along = normalize(inPixels(mix(1.0, 6.0 * t * (1.0 - t), STEEPNESS) * span + (1.0 - 2.0 * t) * bow) + 1e-6);
    widths = vec2(bend.w / 2.0, bend.w / 2.0 + end.w) / pixel.y;
    across = p3d_Vertex.x * (widths.y + 0.5);
    gl_Position = project(point + across * pixel.x * (along.y * eye[0] - along.x * eye[1]), start.w);
}
