// The start of each fragment shader that tiles.vert feeds.
flat in vec4 tileView[VIEW_ROWS + 2];
#define VIEW tileView
