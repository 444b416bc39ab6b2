#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec4 smoothed;
layout(location = 1) noperspective in vec2 linear;
layout(location = 2) flat in int index;
layout(location = 3) centroid in vec2 central;
layout(location = 0) out vec4 colour;
layout(binding = 0) buffer Counts { uint visits; uint marks[]; };
layout(binding = 1) uniform sampler2D picture;

// Helper lanes must compute derivatives and write nothing, whether they began as helpers or were demoted.
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    atomicAdd(visits, 1u);
    float own[12];
    for (int i = 0; i < 12 + index - index * index; i++) {
        own[i] = linear.x * float(i);
    }
    if ((pixel.x + pixel.y) % 3 == 0) {
        demote;
    }
    marks[pixel.y * 8 + pixel.x] = 7u;
    colour = texture(picture, smoothed.xy) + 16.0 * dFdx(own[index + 2]) + 4.0 * dFdy(float(helperInvocationEXT()));
    for (int i = 0; i < pixel.x; i++) {
        if (i == 4 && pixel.y > 1) {
            discard;
        }
        atomicAdd(visits, 256u);
    }
    colour.x += 1.0;
}
