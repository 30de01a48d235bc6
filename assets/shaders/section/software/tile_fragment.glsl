// The start of each tiled fragment shader. The vertex shader hands the view on, since llvmpipe reads a flat
// input far faster than a uniform.
flat in vec4 tileView[TILE_VIEW_ROWS];
#define VIEW tileView
