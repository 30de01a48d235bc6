uniform samplerBuffer cells;  // the colour and the kind of each
in vec4 colour;
in vec2 local;
in vec4 place;
flat in vec4 sheet;
flat in vec4 size;
out vec4 result;

void main() {
#if PROGRAM == BACKDROP
    result = vec4(mix(vec3(0.14, 0.15, 0.28), vec3(0.045, 0.05, 0.1), min(0.6 * dot(local, local), 1.0)), 1);
#elif PROGRAM == FACES
    vec2 inside = 0.5 - abs(local - 0.5);
    float seam = clamp(1.0 - min(inside.x, inside.y) * size.w, 0.0, 1.0);
    float cut = clamp(2.0 - abs(place.w), 0.0, 1.0);  // a bright line where the sheet meets it
    result = mix(vec4(colour.rgb * (1.0 - 0.13 * seam), colour.a), vec4(1, 0.95, 1, 1), 0.8 * cut);
#elif PROGRAM == BALLS
    float height = 1.0 - dot(local, local);
    if (height < 0.0) discard;
    float light = dot(vec3(local, sqrt(height)), vec3(-0.4, 0.6, 0.69));
    result = vec4(colour.rgb * (0.62 + 0.5 * light) + 0.35 * smoothstep(0.93, 1.0, light), 1);
#else
    float away = length(local), margin = (sheet.w - away) * size.w;
    if (margin < 0.0) discard;
    ivec3 cell = ivec3(floor(place.xyz + 0.002)), sides = ivec3(size.xyz + 0.5);
    ivec3 within = clamp(cell, ivec3(0), sides - 1);
    vec4 texel = texelFetch(cells, (within.x * sides.y + within.y) * sides.z + within.z);
    int kind = cell == within ? int(texel.a + 0.5) : VOID;
    // What the player has in view is lit, as if by a torch.
    float ahead = smoothstep(-0.1, 0.1, local.y - abs(local.x)) * (1.0 - away / sheet.w);
    vec4 film = vec4(sheet.rgb, 0.11 + 0.2 * ahead);
    vec4 ground = vec4(texel.rgb * (0.92 + 0.2 * ahead) + 0.2 * ahead, kind == WALL ? 0.96 : 0.8 + 0.12 * ahead);
    result = mix(kind < OPEN ? film : ground, vec4(0.25 + 0.85 * sheet.rgb, 1), clamp(4.5 - margin, 0.0, 1.0));
    result.a *= min(0.6 * margin, 1.0);
#endif
}
