#version 450
// Blinn-Phong shading of an alpha-tested texture under two point lights.
layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec2 surfaceUv;

struct Light {
    vec3 position;
    vec3 colour;
};

layout(set = 0, binding = 1) uniform sampler2D albedo;
layout(set = 0, binding = 2) uniform Scene {
    vec3 eye;
    float shininess;
    Light lights[2];
} scene;

layout(location = 0) out vec4 colour;

vec3 shade(Light light, vec3 base, vec3 normal, vec3 toEye) {
    vec3 toLight = normalize(light.position - worldPosition);
    float diffuse = max(dot(normal, toLight), 0.0);
    float specular = pow(clamp(dot(normal, normalize(toLight + toEye)), 0.0, 1.0), scene.shininess);
    return light.colour * (base * diffuse + specular);
}

void main() {
    vec4 base = texture(albedo, surfaceUv);
    if (base.a < 0.5) {
        discard;
    }
    vec3 normal = normalize(worldNormal);
    vec3 toEye = normalize(scene.eye - worldPosition);
    vec3 sum = 0.05 * base.rgb;
    for (int i = 0; i < 2; i++) {
        sum += shade(scene.lights[i], base.rgb, normal, toEye);
    }
    colour = vec4(sum, base.a);
}
