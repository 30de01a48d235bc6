// The material table, as game/render/section/materials.py packs it.
// A `material` is a block's number in the low byte, and the IS_ flags above that.
uniform samplerBuffer looks;

const uint AIR = 0u, OUTSIDE = IS_OUTSIDE;

uint materialOf(uint word) { return word & ((1u << HUE_SHIFT) - 1u); }
uint hueOf(uint word) { return (word >> HUE_SHIFT) & 7u; }
bool hasAny(uint material, uint flags) { return (material & flags) != 0u; }

// The albedo in linear light, which for glass and mirrors is their tint.
vec4 paintOf(uint material) { return texelFetch(looks, int(material & 255u)); }
