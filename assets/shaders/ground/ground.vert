// Places are (x, z, w), counted from the low corner of the surveyed ground.
// Rows 0 to 2 of `view` are the camera's axes, each with its scale. Then come the player with the sheet's
// radius, the sheet's normal with the pixels in a cell, the ground's size, and the sheet's colour.
uniform vec4 view[7];
in vec4 p3d_Vertex;
in vec4 tint;
in vec2 corner;

out vec4 colour;
out vec2 local;
out vec4 place;  // and its distance from the sheet, in pixels
flat out vec4 sheet;  // its colour, and its radius
flat out vec4 size;   // of the ground, and the pixels in a cell

void main() {
    vec3 offset = p3d_Vertex.xyz - view[3].xyz;
    float aside = dot(offset, view[4].xyz);
    local = corner;
    place = vec4(p3d_Vertex.xyz, aside * view[4].w);
    sheet = vec4(view[6].rgb, view[3].w);
    size = vec4(view[5].xyz, view[4].w);
    // The player is the lamp: what is far from them, or from their slice, sinks into the night.
    float dusk = 0.5 * smoothstep(0.35, 1.35, length(offset) / view[3].w) + 0.12 * smoothstep(0.5, 5.0, abs(aside));
    colour = vec4(mix(tint.rgb, vec3(0.09, 0.1, 0.2), dusk), tint.a);
#if PROGRAM == BACKDROP
    gl_Position = vec4(corner, 0.999, 1);
#else
    vec3 seen = vec3(dot(offset, view[0].xyz), dot(offset, view[1].xyz), dot(offset, view[2].xyz));
    gl_Position = vec4(seen * vec3(view[0].w, view[1].w, view[2].w), 1);
#endif
#if PROGRAM == SHEET
    gl_Position.z -= 0.0005;  // it may lie exactly on the faces of blocks
#endif
}
