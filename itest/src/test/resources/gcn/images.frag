#version 450
layout(location = 0) in vec4 smoothed;
layout(location = 1) noperspective in vec2 linear;
layout(location = 2) flat in int index;
layout(location = 3) centroid in vec2 central;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform sampler1DArray rows;
layout(binding = 1) uniform samplerCubeArray cubes;
layout(binding = 2) uniform sampler2DShadow depths;
layout(binding = 3) uniform sampler3D volume;
layout(binding = 4) uniform samplerBuffer texels;
layout(binding = 5) uniform sampler2DArray layers;
layout(binding = 6, r32ui) uniform uimageBuffer counters;
layout(binding = 7, rgba32f) uniform imageCube faces;
layout(binding = 8, r32i) uniform iimage1D line;
layout(binding = 9) uniform usampler2D numbers;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 direction = vec3(pixel - 3, 2 - pixel.x % 4) + vec3(0.3, 0.1, 0.2);
    colour = textureGradOffset(rows, linear, 0.1, 0.2, -3) + texelFetch(rows, ivec2(pixel.x & 1, 0), 0);
    colour += textureGrad(cubes, vec4(direction, linear.x), vec3(0.3, -0.5, 0.2), vec3(0.1, 0.4, -0.7));
    colour += textureGatherOffset(depths, central, 0.4, pixel - 4) + texture(depths, smoothed.xyz, 1.0);
    colour += textureLodOffset(volume, smoothed.zyx, 0.5, ivec3(1, -2, 3)) + texelFetch(texels, pixel.x & 1);
    colour += textureGather(layers, smoothed.xyw, 2) + textureQueryLod(layers, linear * 9.0).xyxy;
    colour.xyz += vec3(textureSize(cubes, 0) + textureSize(rows, 0).xyy + textureSize(texels) + textureQueryLevels(volume));
    colour += vec4(textureGather(numbers, (vec2(pixel) + 0.3) / 7.0) & 7u);
    imageAtomicMax(counters, pixel.x & 1, uint(pixel.y) << 28);
    imageAtomicAdd(line, 0, pixel.x);
    if (pixel == ivec2(0)) {
        imageStore(faces, ivec3(0, 0, 4), colour + vec4(imageSize(faces), imageSize(line), imageSize(counters)));
    }
}
