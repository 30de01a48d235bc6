// Reading the land, as game/land/columns.py stores it. `homeColumn` must be defined.
uniform usamplerBuffer pages, words, pool;

// The word of a column of one level. `column` is x, z and w, in that level's columns from the home column.
uint columnAt(ivec3 column, int level) {
    ivec3 place = column + (ivec3(homeColumn) >> (level == LIGHT ? 0 : level));
    ivec3 page = (place >> 4) & 15, within = place & 15;
    int slot = int(texelFetch(pages, level << 12 | page.x << 8 | page.y << 4 | page.z).r);
    return texelFetch(words, slot << 12 | within.x << 8 | within.y << 4 | within.z).r;
}

int topOf(uint word) { return int(word >> TOP_SHIFT) & TOP_MASK; }
int groundOf(uint word) { return 2 * int(word >> GROUND_SHIFT) + 1; }

int blockIn(uint word, int y) {
    int index = (int(word) & NUMBER_MASK) << 5 | clamp(y, 0, 127) >> 2;
    return y < 0 || y > 127 ? 0 : int(texelFetch(pool, index).r >> uint((y & 3) << 3)) & 255;
}

int blockAt(ivec4 cell, int level) { return blockIn(columnAt(cell.xzw, level), cell.y); }

// The share of the skylight that reaches a cell: less under leaves or a roof, and little deep underground.
float skyShare(uint word, int y) {
    return y >= topOf(word) ? 1.0 : clamp(0.62 - 0.032 * float(groundOf(word) - y + 1), 0.13, 0.66);
}

// A cell's lamp light from 0 to 1, and its hue.
float lampLevel(int light) { return float(light & 15) / float(LAMP_LEVEL - 1); }
vec3 lampColour(int hue) {
    int code = hue < 4 ? (hue < 2 ? (hue == 0 ? HUE_0 : HUE_1) : (hue == 2 ? HUE_2 : HUE_3))
                       : (hue < 6 ? (hue == 4 ? HUE_4 : HUE_5) : (hue == 6 ? HUE_6 : HUE_7));
    return vec3((ivec3(code) >> ivec3(16, 8, 0)) & 255) / 255.0;
}

// The share of a colour that is lost to the haze. There is none near by, or caves would be blue. It lies low
// over the ground, so a ray that rises or falls crosses less of it.
float landHaze(vec4 direction, float path) {
    float share = max(path - 14.0, 0.0) / 322.0;
    return share * (0.3 + 0.34 * share) * max(1.0 - 1.7 * abs(direction.y), 0.3);
}

// Underground, what is near the eye has a little warm light even without the torch. `squared` is of its distance.
vec3 carriedLight(float torchLevel, float sky, float lamp, float squared) {
    return vec3(1.0, 0.7, 0.4) * (torchLevel / (1.3 + 0.02 * squared) + max(0.72 - 1.9 * sky - lamp, 0.0) / (0.8 + 0.06 * squared));
}
