uniform mat4 p3d_ProjectionMatrix;
uniform float pixel;
in vec4 vertexColour;
in vec3 inCamera;
in vec2 onCard;
flat in vec3 run;
in float radius;
out vec4 result;

void main() {
    vec2 off = vec2(sign(onCard.x) * max(abs(onCard.x) - 0.5 * run.z, 0.0), onCard.y);
    float cover = clamp((radius - length(off)) / pixel + 0.5, 0.0, 1.0);
    result = vec4(vertexColour.rgb, vertexColour.a * cover);
#if ROUND
    if (cover == 0.0) discard;
    vec2 across = (off.x * run.xy + off.y * vec2(-run.y, run.x)) / radius;
    float bulge = sqrt(max(1.0 - dot(across, across), 0.0));
    result.rgb = shade(vertexColour.rgb, vec3(across, -bulge), inCamera.xy) * (0.62 + 0.42 * bulge);
    vec4 surface = p3d_ProjectionMatrix * vec4(inCamera.xy, inCamera.z + bulge * radius, 1.0);
    gl_FragDepth = 0.5 + 0.5 * surface.z / surface.w;
#endif
}
