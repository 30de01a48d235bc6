// The material table, as game/render/section/materials.py packs it.
// A `material` is a block's number in the low byte, and its behaviour above that as the IS_ flags.
uniform samplerBuffer looks;

const uint AIR = 0u, OUTSIDE = IS_OUTSIDE;

uint materialOf(uint word) { return word & ((1u << HUE_SHIFT) - 1u); }
uint hueOf(uint word) { return (word >> HUE_SHIFT) & 7u; }
bool hasAny(uint material, uint flags) { return (material & flags) != 0u; }

// The albedo in linear light. Alpha is how far it covers the colour of the face's direction.
vec4 paintOf(uint material) { return texelFetch(looks, 2 * int(material & 255u)); }

struct Look {
    float pattern;  // its number, or -1 for that of the face's direction
    bool gridLines, frieze, rings;
};

Look lookOf(uint material) {
    vec4 row = texelFetch(looks, 2 * int(material & 255u) + 1);
    return Look(row.x, row.y > 0.0, row.z > 0.0, row.w > 0.0);
}
