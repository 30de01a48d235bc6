// What the tiled vertex shaders share. They draw one point, TILE pixels wide, for each tile.
uniform sampler2D survey0, survey1, survey2, survey3, survey4;  // see survey_results.glsl
uniform int drawMask;  // a bit for each class of tile that this shader is to draw
flat out vec4 tileView[TILE_VIEW_ROWS];

vec4 editedView[VIEW_ROWS] = view;  // to be changed for this tile, and then handed on
#undef VIEW
#define VIEW editedView

ivec2 thisTile() {
    int columns = int(ceil(2.0 * halfSize.x / TILE));
    return ivec2(gl_VertexID % columns, gl_VertexID / columns);
}

void passViewOn() {
    for (int n = 0; n < TILE_VIEW_ROWS; n++) tileView[n] = editedView[n];
}

// A point outside the picture is dropped.
void placeTile(ivec2 tile, int tileClass) {
    gl_Position = vec4((cornerOf(tile) + 0.5 * TILE) / halfSize, 0, 1);
    if (((drawMask >> tileClass) & 1) == 0) gl_Position.x = 4.0;
    gl_PointSize = TILE;
}
