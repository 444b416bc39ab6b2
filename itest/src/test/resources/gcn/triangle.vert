#version 450
layout(location = 0) in vec4 position;
layout(location = 2) in vec4 attributes;
layout(location = 0) out vec4 smoothed;
layout(location = 1) noperspective out vec2 linear;
layout(location = 2) flat out int index;
layout(location = 3) centroid out vec2 central;

void main() {
    gl_Position = position;
    gl_ClipDistance[0] = 1.0 + abs(attributes.x);
    gl_ClipDistance[1] = 2.0;
    smoothed = attributes;
    linear = attributes.zx;
    central = attributes.wy;
    index = gl_VertexIndex + gl_InstanceIndex + 1;
}
