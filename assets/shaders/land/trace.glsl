// A ray's walk through the land: from column to column over the three level directions, and within each
// column from cell to cell along y. Farther from the eye it goes on among wider columns.
struct Trace {
    bool found;
    Face face;  // the first opaque one
    Veil water, veil;
    int steps;
};

// With `buried`, it first goes through the rock to an open cell.
Trace trace(vec4 origin, vec4 direction, bool buried) {
    Trace traced = Trace(false, Face(ivec4(0), 0, 0, 0), Veil(0, 0, 0.0), Veil(0, 0, 0.0), 0);
    vec4 safe = mix(direction, vec4(1e-9), lessThan(abs(direction), vec4(1e-9))), inverseDirection = 1.0 / safe;
    ivec3 stepSign = ivec3(sign(safe.xzw)), positive = max(stepSign, 0);
    int rise = safe.y > 0.0 ? 1 : -1;

    float startDistance = length(origin.xzw - eye.xzw), entered = 0.0;
    int level = int(startDistance >= reach.x) + int(startDistance >= reach.y), entryAxis = -1;
    ivec3 column = ivec3(floor(origin.xzw)) >> level;
    bool done = false;
    do {
        vec3 exits = (vec3((column + positive) << level) - origin.xzw) * inverseDirection.xzw;
        float left = min(min(exits.x, exits.y), min(exits.z, 1e4));
        uint word = columnAt(column, level);
        float top = float(topOf(word)), entryY = origin.y + entered * safe.y, exitY = origin.y + left * safe.y;
        int y = int(clamp(floor(entryY), 0.0, top)), lastY = int(clamp(floor(exitY), 0.0, top));
        bool crosses = min(entryY, exitY) < top + 1.0 && max(entryY, exitY) >= 0.0;
        buried = buried && entryY < top + 1.0;
        for (; crosses && !traced.found && (lastY - y) * rise >= 0; y += rise) {
            int block = blockIn(word, y);
            float low = float(y) + (isUpperHalf(block) ? 0.5 : 0.0), high = float(y) + (isLowerHalf(block) ? 0.5 : 1.0);
            float near = ((rise > 0 ? low : high) - origin.y) * inverseDirection.y;
            float far = ((rise > 0 ? high : low) - origin.y) * inverseDirection.y;
            int axis = near > entered ? 1 : entryAxis;
            bool met = max(near, entered) < min(far, left) && axis >= 0;
            int side = 2 * axis + int(dot(safe, axisMask(axis)) < 0.0);
            Face face = Face(ivec4(column, y).xwyz, level, side, block);
            buried = buried && isOpaque(block);
            if (met && isOpaque(block) && !buried) {
                traced.found = true;
                traced.face = face;
            }
            if (met && isWater(block) && traced.water.kind == 0) traced.water = Veil(1, axis, planeOf(face));
            if (met && level == 0 && traced.veil.kind == 0) traced.veil = Veil(veilKind(block), axis, planeOf(face));
        }

        ivec3 crossed = exits.x == left ? ivec3(1, 0, 0) : exits.y == left ? ivec3(0, 1, 0) : ivec3(0, 0, 1);
        column += crossed * stepSign;
        entryAxis = 2 * crossed.y + 3 * crossed.z;
        entered = left;
        ivec3 boundary = (column + 1 - positive) * crossed;
        bool beyond = length(origin.xzw + left * direction.xzw - eye.xzw) >= (level == 0 ? reach.x : level == 1 ? reach.y : reach.z);
        done = traced.found || (beyond && level == 2) || (rise > 0 ? exitY >= 128.0 : exitY < 0.0) || left >= 1e4;
        // The level changes only at the edge of a wider column, so that the face there is a true one.
        if (beyond && ((boundary.x + boundary.y + boundary.z) & 1) == 0) {
            level++;
            column >>= 1;
        }
    } while (++traced.steps < MAX_STEPS && !done);
    return traced;
}
