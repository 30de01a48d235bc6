// A wire is a card that faces the camera. Each corner knows its own end, the other end, and its radius.
uniform mat4 p3d_ModelViewMatrix, p3d_ProjectionMatrix;
uniform float pixel;  // its size at the focus
in vec4 p3d_Vertex, p3d_Color;
in vec3 p3d_Normal;
in vec2 p3d_MultiTexCoord0;  // the corner's number, and the radius
out vec4 vertexColour;
out vec3 inCamera;
out vec2 onCard;
flat out vec3 run;  // the wire's direction and its length
out float radius;

void main() {
    int corner = int(p3d_MultiTexCoord0.x);
    float end = corner < 2 ? -1.0 : 1.0, side = corner % 2 == 0 ? -1.0 : 1.0;
    inCamera = (p3d_ModelViewMatrix * p3d_Vertex).xyz;
    vec3 other = (p3d_ModelViewMatrix * vec4(p3d_Normal, 1.0)).xyz;
    vec2 along = end * (inCamera.xy / -inCamera.z - other.xy / -other.z) * -0.5 * (inCamera.z + other.z);
    run = vec3(normalize(along + vec2(1e-6, 0.0)), length(along));
    // Below a pixel's width it grows fainter, not thinner.
    radius = max(p3d_MultiTexCoord0.y, 0.5 * pixel);
    vertexColour = p3d_Color * vec4(1.0, 1.0, 1.0, p3d_MultiTexCoord0.y / radius);
    float reach = radius + 0.6 * pixel;
    inCamera.xy += reach * (end * run.xy + side * vec2(-run.y, run.x));
    onCard = vec2(end * (0.5 * run.z + reach), side * reach);
#if !ROUND
    // Toward the eye, so that an edge shows over its own two sides. A bold one must come farther.
    inCamera *= 0.994 - 3.0 * clamp(p3d_MultiTexCoord0.y - 0.005, 0.0, 0.01);
#endif
    gl_Position = p3d_ProjectionMatrix * vec4(inCamera, 1.0);
}
