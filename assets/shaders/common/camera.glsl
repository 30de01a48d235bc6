// The rows with which every raycaster's `view` begins: see `camera_rows` in game/render/section/uniforms.py.
#ifndef VIEW
uniform vec4 view[VIEW_ROWS];
#define VIEW view
#endif

#define rightward VIEW[0]  // one pixel's worth, at a distance of 1
#define upward VIEW[1]
#define forward VIEW[2]
#define eye VIEW[3]

// The ray through a point of the picture, counted in pixels from its middle. It goes 1 ahead.
#define directionThrough(at) (forward + (at).x * rightward + (at).y * upward)
