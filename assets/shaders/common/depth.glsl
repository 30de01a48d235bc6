// The depth that the section, the land and all things in them write. NEAR is in game/render/section/projection.py.

// For gl_FragDepth: 0 at NEAR, and 1 infinitely far ahead.
float depthAt(float ahead) { return 1.0 - NEAR / max(ahead, NEAR); }
