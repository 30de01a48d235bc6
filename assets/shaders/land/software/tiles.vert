// Covers the rectangles of the picture that one pass draws. Each row of `rectangles` is left, bottom, right and top.
uniform vec4 view[VIEW_ROWS];
uniform vec4 fanGrid[2];
uniform samplerBuffer rectangles;
uniform int firstRectangle;

// llvmpipe reads a flat input far faster than a uniform.
flat out vec4 tileView[VIEW_ROWS + 2];

void main() {
    vec4 rectangle = texelFetch(rectangles, firstRectangle + gl_VertexID / 6);
    int corner = gl_VertexID % 6;
    bool right = corner == 1 || corner == 2 || corner == 4, top = corner == 2 || corner > 3;
    gl_Position = vec4(right ? rectangle.z : rectangle.x, top ? rectangle.w : rectangle.y, 0, 1);
    for (int n = 0; n < VIEW_ROWS; n++) tileView[n] = view[n];
    tileView[VIEW_ROWS] = fanGrid[0];
    tileView[VIEW_ROWS + 1] = fanGrid[1];
}
