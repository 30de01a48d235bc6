// A place's sky and far country. It is painted once, so it can afford to be slow.
uniform vec3 tones[4];  // the zenith, the middle air, the glow at the horizon, and the nearest land
uniform vec3 country;   // its skyline, where the sun stands across the picture, and a veil over all
uniform vec2 size;
in vec2 uv;
out vec4 result;

float hash(vec2 seed) {
    return fract(sin(dot(seed, vec2(127.1, 311.7))) * 43758.5453);
}

// From 1 at `low` down to 0 at `high`. `smoothstep` is undefined with its edges the other way round.
float fallingStep(float low, float high, float x) {
    return 1.0 - smoothstep(low, high, x);
}

float zigzag(float x) {
    return abs(2.0 * fract(x) - 1.0);
}

// The height of one range at x, from about -1 to 1.
float skyline(float x, float range) {
    int kind = int(country.x);
    x = x * (1.5 - 0.25 * range) + 7.3 * range + 9.0 * country.y;
    float hills = 0.55 * sin(3.1 * x) + 0.3 * sin(7.3 * x + 1.0);
    float lot = floor(13.0 * x), across = 2.0 * fract(13.0 * x) - 1.0, random = hash(vec2(lot, range));
    float site = 0.55 * sin(3.1 * (lot + 0.5) / 13.0);
    if (kind == SEA) return 0.07 * sin(40.0 * x) + float(range == 0.0) * max(2.0 * hills - 0.7, 0.0);
    if (kind == DUNES) return 1.2 * pow(zigzag(0.9 * x + 0.12 * sin(5.0 * x)), 1.6) - 0.5;
    if (kind == PEAKS) return 2.4 * zigzag(1.3 * x) + 0.8 * zigzag(3.7 * x + 0.3) + 0.2 * zigzag(11.0 * x) - 1.2;
    if (kind == PINES) return 0.7 * hills + (0.4 + 0.6 * random) * zigzag(39.0 * x) * (1.0 - across * across);
    if (kind == MESAS) return 1.3 * smoothstep(0.1, 0.25, hills) + 0.5 * smoothstep(-0.5, -0.3, hills) - 0.9;
    bool built = random > 0.5 + 0.3 * range;
    if (kind == DOMES && built) {
        float dome = 0.55 * sqrt(max(1.0 - across * across / 0.3, 0.0)) + max(0.3 - 6.0 * abs(across), 0.0);
        float minaret = 1.1 * step(abs(abs(across) - 0.85), 0.07) * step(0.75, random);
        return max(0.6 * hills, 0.6 * site + 1.6 * (random - 0.35) + max(dome, minaret));
    }
    if (kind == SPIRES && built) {
        float wall = abs(across) < 0.55 ? -0.3 : -0.6 - 0.12 * step(0.5, fract(4.0 * across));
        float turret = abs(across) < 0.24 ? 1.0 - 3.0 * abs(across) : wall;
        return max(0.6 * hills, 0.6 * site + 3.2 * (random - 0.4) + turret);
    }
    return kind == HILLS ? hills : 0.6 * hills;
}

// How far a point lies inside one bank of cloud, which is a row of round puffs. `crown` is 1 at their tops.
float cloud(vec2 at, float bank, out float crown) {
    float pitch = 0.075 + 0.03 * bank, inside = -1.0;
    for (float n = -2.0; n <= 2.0; n++) {
        float puff = floor(at.x / pitch) + n, x = (puff + 0.5) * pitch, random = hash(vec2(puff, bank + 5.0));
        float radius = pitch * (0.55 + 0.5 * random);
        // The banks rise toward the sides, and cradle the stage.
        float top = 0.185 - 0.068 * bank + 0.085 * x * x + 0.02 * sin(6.0 * x + 2.4 * bank) + 0.02 * random;
        inside = max(inside, radius - length(vec2(at.x - x, max(at.y - top + radius, 0.0))));
    }
    crown = fallingStep(0.0, 0.075, 0.2 - 0.068 * bank + 0.085 * at.x * at.x - at.y);
    return inside;
}

void main() {
    vec2 at = vec2((uv.x - 0.5) * size.x / size.y, uv.y), sun = vec2(country.y * size.x / size.y, 0.325);
    // The glow gathers behind the stage, and leaves the top dark for the words that stand there.
    float middle = 0.55 + 0.45 * fallingStep(0.0, 0.55, abs(uv.x - 0.5 - 0.6 * country.y));
    vec3 colour = mix(tones[1], tones[2], middle * fallingStep(0.14, 0.62, uv.y));
    colour = mix(colour, tones[0], smoothstep(0.36, ZENITH, uv.y));
    float away = distance(at, sun);
    vec3 glow = mix(tones[2], vec3(1, 0.97, 0.88), 0.75);
    colour = mix(colour, glow, 0.3 * fallingStep(0.04, 0.11, away) + 0.6 * clamp((0.062 - away) * size.y, 0.0, 1.0));

    vec3 mist = mix(tones[1], tones[2], 0.72 * middle);
    for (float range = 0.0; range < 2.0; range++) {
        float base = 0.275 - 0.05 * range, cover = 0.0;
        for (float n = 0.0; n < 3.0; n++) {
            float height = base + 0.036 * skyline(at.x + n / 3.0 / size.y, range);
            cover += clamp((height - uv.y) * size.y + 0.5, 0.0, 1.0) / 3.0;
        }
        // Mist lies at the foot of each range.
        vec3 land = mix(mist, tones[3], 0.28 + 0.27 * range);
        colour = mix(colour, mix(land, mist, 0.8 * fallingStep(base - 0.1, base + 0.02, uv.y)), cover);
    }
    for (float bank = 0.0; bank < 3.0; bank++) {
        float crown, cover = clamp(cloud(at, bank, crown) * size.y + 0.5, 0.0, 1.0);
        vec3 shade = mix(mist, tones[3], 0.22 + 0.3 * bank);
        colour = mix(colour, mix(shade, mix(mist, glow, 0.5), (0.85 - 0.24 * bank) * crown), cover);
    }
    result = vec4(mix(colour, VEIL_BRIGHTNESS * tones[0], country.z), 1);
}
