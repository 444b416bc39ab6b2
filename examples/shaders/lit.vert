#version 450
// Transforms a textured mesh for lit.frag.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(set = 0, binding = 0) uniform Camera {
    mat4 model;
    mat4 viewProjection;
} camera;

layout(location = 0) out vec3 worldPosition;
layout(location = 1) out vec3 worldNormal;
layout(location = 2) out vec2 surfaceUv;

void main() {
    vec4 world = camera.model * vec4(position, 1.0);
    worldPosition = world.xyz;
    worldNormal = mat3(camera.model) * normal;
    surfaceUv = uv;
    gl_Position = camera.viewProjection * world;
}
