uniform mat4 p3d_ModelViewProjectionMatrix, p3d_ModelViewMatrix;
in vec4 p3d_Vertex, p3d_Color;
in vec3 p3d_Normal;
out vec4 vertexColour;
out vec3 normal, place;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    vertexColour = p3d_Color;
    normal = mat3(p3d_ModelViewMatrix) * p3d_Normal * vec3(1.0, 1.0, -1.0);
    place = vec3((p3d_ModelViewMatrix * p3d_Vertex).xy, p3d_Vertex.z);
}
