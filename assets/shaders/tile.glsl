// The start of each of the section's vertex shaders. They draw one point, TILE pixels wide, for each tile.
uniform vec4 view[VIEW_ROWS];
uniform sampler2D survey0, survey1, survey2, survey3, survey4;  // see findings.glsl
uniform int sorts;  // a bit for each sort of tile that this shader is to draw
flat out vec4 handed[HANDED_ROWS];

vec4 passed[VIEW_ROWS] = view;  // to be changed for this tile, and then handed on

ivec2 thisTile() {
    int columns = int(ceil(2.0 * halfSize.x / TILE));
    return ivec2(gl_VertexID % columns, gl_VertexID / columns);
}

void handOn() {
    for (int n = 0; n < HANDED_ROWS; n++) handed[n] = passed[n];
}

// A point outside the picture is dropped.
void placeTile(ivec2 tile, int sort) {
    gl_Position = vec4((cornerOf(tile) + 0.5 * TILE) / halfSize, 0, 1);
    if (((sorts >> sort) & 1) == 0) gl_Position.x = 4.0;
    gl_PointSize = TILE;
}
