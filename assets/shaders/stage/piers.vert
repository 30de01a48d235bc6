// An instance is a pier that hangs from the underside of a block. The mesh's two sheets are the walls in sight.
uniform vec3 tones[6];

out vec2 local;      // from -1 to 1 across the wall, and the depth below its top in widths
out vec4 colour;
out float screenHeight;
flat out vec2 style; // how strongly its arch shows, and the pixels to half its width

void main() {
    vec4 top = texelFetch(rows, 2 * gl_InstanceID), shape = texelFetch(rows, 2 * gl_InstanceID + 1);
    float width = top.w, depth = shape.x, taper = shape.y, down = 0.5 - 0.5 * p3d_Vertex.y;
    vec3 normal = p3d_Vertex.z < 0.5 ? vec3(1, 0, 0) : vec3(0, 0, 1), along = normal.zyx;
    if (dot(normal, eye[2]) > 0.0) normal = -normal;
    vec3 offset = 0.5 * (1.0 - taper * down) * (normal + p3d_Vertex.x * along) - vec3(0, depth * down, 0);
    gl_Position = project(top.xyz + width * offset, -0.04);

    float sunward = 1.0 - smoothstep(-0.1, 0.8, dot(normal, eye[0]));
    vec3 wall = tones[1] * mix(tones[3], tones[2], sunward);
    colour = vec4(mix(wall * mix(vec3(1), tones[3], 0.3), tones[4], 0.12 + 0.5 * down), shape.z);
    if (taper == 0.0) colour.a *= 1.0 - down;
    screenHeight = 0.5 + 0.5 * gl_Position.y / gl_Position.w;
    local = vec2(p3d_Vertex.x, depth * down);
    style = vec2(1.0 - taper, 0.5 * width * length(inPixels(along)));
}
