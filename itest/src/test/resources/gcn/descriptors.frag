#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec4 smoothed;
layout(location = 1) noperspective in vec2 linear;
layout(location = 2) flat in int index;
layout(location = 3) centroid in vec2 central;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform sampler2D pictures[4];
layout(binding = 1) uniform texture2D textures[3];
layout(binding = 2) uniform sampler samplers[2];
layout(binding = 3) uniform Tint { vec4 tint; } tints[3];
layout(set = 3, binding = 0) buffer Counts { uint total; uint marks[]; } counts[3];
layout(set = 3, binding = 1, r32ui) uniform uimage2D images[2];

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int which = (pixel.x + 2 * pixel.y) % 3;
    colour = texture(pictures[nonuniformEXT(which)], smoothed.xy * 3.0) + texture(pictures[index & 3], linear);
    colour += texture(nonuniformEXT(sampler2D(textures[nonuniformEXT(which)], samplers[nonuniformEXT(pixel.y & 1)])), central);
    if (pixel.x > 1) {
        colour += tints[nonuniformEXT(which)].tint + vec4(textureSize(pictures[nonuniformEXT(which)], 0), 0, 0);
        atomicAdd(counts[nonuniformEXT(which)].total, 1u);
        colour.x += float(atomicExchange(counts[nonuniformEXT(which)].marks[pixel.y * 8 + pixel.x], 5u) & 3u);
        imageAtomicAdd(images[nonuniformEXT(which & 1)], ivec2(0), 1u);
    }
}
