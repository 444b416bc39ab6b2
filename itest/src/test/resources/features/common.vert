#version 460
layout(location = 0) in vec4 attribute0;
layout(location = 1) in ivec2 attribute1;
layout(location = 0) out vec4 p;
layout(location = 1) noperspective out vec2 straight;
layout(location = 2) flat out ivec2 whole;
layout(location = 3) centroid out float inside;
layout(location = 4) sample out float each;

void main() {
    gl_Position = attribute0;
    p = attribute0 * 0.25 + vec4(gl_VertexIndex == 1, gl_VertexIndex == 2, gl_VertexIndex, gl_InstanceIndex) * 0.5;
    straight = attribute0.zw;
    whole = attribute1 + ivec2(1, gl_InstanceIndex);
    inside = attribute0.y;
    each = attribute0.x;
}
